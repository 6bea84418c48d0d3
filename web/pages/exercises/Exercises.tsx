// Homework or practice, as a request describes it. The app and the element both show this.
import { type JSX, type KeyboardEvent, type ReactNode, useMemo } from 'react';
import type { KindId } from '../../../lib/exercise/index.ts';
import { parseRequest, type Request } from '../../../lib/exercise/index.ts';
import { HomeworkView } from './HomeworkView.tsx';
import { Practice } from './Practice.tsx';

interface Props extends Request {
  /** Above the question. */
  readonly children?: ReactNode;
  /** More to do once a question is answered. */
  more?(kind: KindId): ReactNode;
}

/** Slides around the element would take these keys for their own, and the focus with them. */
function keepTyping(event: KeyboardEvent): void {
  const { key, target } = event;
  const typed = target instanceof HTMLInputElement && !key.startsWith('Page');
  if (typed || (key === ' ' && target instanceof HTMLButtonElement)) event.stopPropagation();
}

export function Exercises({ seed, kinds, count, children, more }: Props): JSX.Element {
  const request = useMemo(() => parseRequest({ seed, kinds, count }), [seed, kinds, count]);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only listens for its children.
    <div className="exercises" onKeyDown={keepTyping}>
      {children}
      {'seed' in request ? (
        <HomeworkView homework={request} more={more} />
      ) : (
        <Practice kinds={request.kinds} more={more} />
      )}
    </div>
  );
}
