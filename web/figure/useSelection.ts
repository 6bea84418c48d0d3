import { useState } from 'react';
import type { Run } from '../engine/engine.ts';
import type { Pin } from '../engine/snapshot.ts';
import { keys } from '../stage/keys.ts';
import type { Node } from '../stage/scene.ts';

export interface Selection {
  readonly key: string | undefined;
  /** Keeps the selected thing in the picture when there is too much to draw. */
  readonly pin: Pin | undefined;
  /** True until the player moves on: from then on the picture follows the steps again. */
  readonly pinFirst: boolean;
  select(node: Node | undefined): void;
  goTo(pin: Pin): void;
}

interface Choice {
  readonly run: Run | undefined;
  readonly step: number;
  readonly key: string | undefined;
  readonly pin: Pin | undefined;
}

/** A selection ends with its run, since the same ids mean other things in the next. */
export function useSelection(run: Run | undefined, step: number): Selection {
  const [latest, choose] = useState<Choice>();
  const choice = latest?.run === run ? latest : undefined;

  function goTo(pin: Pin): void {
    const key = pin.address === undefined ? keys.process(pin.pid) : keys.page(pin.pid, pin.address);
    choose({ run, step, key, pin });
  }

  return {
    key: choice?.key,
    pin: choice?.pin,
    pinFirst: choice?.pin !== undefined && choice.step === step,
    goTo,
    select(node) {
      if (node?.leadsTo) goTo(node.leadsTo);
      else choose({ run, step, key: node?.key, pin: node?.pin ?? (node && choice?.pin) });
    },
  };
}
