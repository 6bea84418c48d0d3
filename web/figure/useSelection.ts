import { useState } from 'react';
import type { Pin } from '../engine/picture.ts';
import { keys, type Node } from '../stage/scene.ts';

export interface Selection {
  readonly key: string | undefined;
  /** Keeps the selected thing in the picture when there is too much to draw. */
  readonly pin: Pin | undefined;
  select(node: Node | undefined): void;
  goTo(pin: Pin): void;
}

function pinOf(node: Node | undefined): Pin | undefined {
  if (node?.kind === 'page') return { pid: node.page.process.pid, address: node.page.address };
  if (node?.kind === 'link') return { pid: node.link.pid, address: node.link.start };
  return node?.kind === 'process' ? { pid: node.process.pid } : undefined;
}

export function useSelection(): Selection {
  const [{ key, pin }, set] = useState<{ key?: string; pin?: Pin }>({});
  const goTo = (to: Pin): void =>
    set({
      pin: to,
      key: to.address === undefined ? keys.process(to.pid) : keys.page(to.pid, to.address),
    });
  return {
    key,
    pin,
    goTo,
    select(node) {
      if (node?.kind === 'more' && node.pin) goTo(node.pin);
      else set({ key: node?.key, pin: pinOf(node) ?? (node && pin) });
    },
  };
}
