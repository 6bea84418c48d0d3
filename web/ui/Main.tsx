import { type JSX, type MouseEvent, type ReactNode, useEffect, useRef } from 'react';
import { departureInEntry, rewriteEntry, scenarioInEntry } from './history-entry.ts';

interface Props {
  /** 0 for the page that the reader came in by. */
  readonly visit: number;
  readonly title: string;
  readonly children: ReactNode;
}

const linksTo = (href: string, within: Element | null): HTMLAnchorElement[] =>
  [...(within?.querySelectorAll('a') ?? [])].filter((it) => it.href === href);

function noteDeparture({ target, currentTarget }: MouseEvent): void {
  const link = (target as Element).closest('a');
  if (!link) return;
  const place = linksTo(link.href, currentTarget).indexOf(link);
  rewriteEntry(location.hash, scenarioInEntry(), { top: scrollY, href: link.href, place });
}

/**
 * A new page takes the focus, since the link that led to it has gone. Its title is then read out.
 * A page that the reader comes back to is as they left it, with the focus on the link that they took.
 */
export function Main({ visit, title, children }: Props): JSX.Element {
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    if (visit === 0) return;
    const { top = 0, href = '', place = 0 } = departureInEntry() ?? {};
    (linksTo(href, main.current)[place] ?? main.current)?.focus({ preventScroll: true });
    scrollTo({ top });
  }, [visit]);
  return (
    <main ref={main} tabIndex={-1} aria-label={title} onClickCapture={noteDeparture}>
      {children}
    </main>
  );
}
