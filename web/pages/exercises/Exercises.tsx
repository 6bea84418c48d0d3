// Homework or practice, as a request describes it. The app and the element both show this.
import { type JSX, type KeyboardEvent, type ReactNode, useMemo } from 'react';
import {
  Catalogue,
  isPersonal,
  parseRequest,
  parseSeed,
  type Question,
  type Request,
  readSources,
} from '../../../lib/exercise/index.ts';
import { fetchLesson } from '../course/useLesson.ts';
import { AskId } from './AskId.tsx';
import { HomeworkView } from './HomeworkView.tsx';
import { Practice } from './Practice.tsx';

interface Props extends Request {
  /** The instructor's own files, as `spellSources` writes them. */
  readonly questions?: string | undefined;
  /** Above the question. */
  readonly children?: ReactNode;
  /** More to do once a question is answered. */
  more?(question: Question): ReactNode;
}

/** Slides around the element would take these keys for their own, and the focus with them. */
function keepTyping(event: KeyboardEvent): void {
  const { key, target } = event;
  const typed =
    (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) &&
    !key.startsWith('Page');
  if (typed || (key === ' ' && target instanceof HTMLButtonElement)) event.stopPropagation();
}

function Requested({
  seed,
  kinds,
  count,
  questions,
  more,
  personal,
}: Props & { personal?: boolean }): JSX.Element {
  const catalogue = useMemo(() => new Catalogue(readSources(questions), fetchLesson), [questions]);
  const request = useMemo(() => {
    const own = catalogue.own.map(([kind]) => kind).join();
    return parseRequest({ seed, kinds: kinds?.trim() || own, count });
  }, [seed, kinds, count, catalogue]);
  return 'seed' in request ? (
    <HomeworkView key={request.seed} homework={request} {...{ catalogue, more, personal }} />
  ) : (
    <Practice kinds={request.kinds} {...{ catalogue, more }} />
  );
}

export function Exercises({ children, ...props }: Props): JSX.Element {
  const seed = props.seed?.trim() && parseSeed(props.seed);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only listens for its children.
    <div className="exercises" onKeyDown={keepTyping}>
      {children}
      {seed && isPersonal(seed) ? (
        <AskId seed={seed}>
          {(own) => <Requested {...props} seed={own} personal={own !== seed} />}
        </AskId>
      ) : (
        <Requested {...props} />
      )}
    </div>
  );
}
