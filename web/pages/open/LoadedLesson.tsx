// A lesson that is not one of ours. It goes through the same reader, which is what keeps it to text.

import { type JSX, type ReactNode, useEffect, useMemo, useState } from 'react';
import { looksLikeBenchmark } from '../../../lib/benchmark/index.ts';
import type { LessonCard } from '../../../lib/lesson/index.ts';
import { parseLesson } from '../../../lib/lesson/index.ts';
import { type Attributes, packLink, parseSetup } from '../../../lib/link/index.ts';
import type { Address } from '../../figure/address.ts';
import { Boundary } from '../../ui/Boundary.tsx';
import { OnProblems, ProblemList } from '../../ui/Problems.tsx';
import { Ending } from '../course/Ending.tsx';
import { FOLDER_NAME } from '../course/folder.ts';
import { NotingPlace } from '../course/NotingPlace.tsx';
import { LessonView } from '../lesson/LessonView.tsx';
import { FileChooser } from './FileChooser.tsx';
import type { Source } from './source.ts';
import { useSource } from './useSource.ts';

interface Props {
  /** Its text is fetched from `src`, or else is in `scenario`. */
  readonly attributes: Attributes;
  readonly address: Address;
  /** For a lesson of the served folder. A new list means that the file may have changed. */
  readonly cards: readonly LessonCard[];
  readonly id: string;
}

function Parsed({ text, origin, attributes, address, cards, id }: Props & Source): JSX.Element {
  const lesson = useMemo(() => parseLesson(text), [text]);
  // A lesson that is saved again opens where its author was.
  const [setup] = useState(() =>
    parseSetup(
      address.attributes.at
        ? { ...attributes, at: address.attributes.at, goto: address.attributes.goto }
        : attributes,
    ),
  );
  useEffect(() => {
    document.title = `${lesson.title} · mmscope`;
  }, [lesson]);
  const ending = (_: unknown, complete: boolean): ReactNode => (
    <Ending {...{ cards, id, complete }} />
  );
  return (
    <NotingPlace id={id}>
      <LessonView lesson={lesson} origin={origin} setup={setup} ending={ending} />
    </NotingPlace>
  );
}

/** Under any mistake in a file that was chosen, the way to choose it again. */
function Mendable({ chosen, children }: { chosen: boolean; children: ReactNode }): JSX.Element {
  const [wrong, setWrong] = useState(false);
  return (
    <>
      <OnProblems value={() => setWrong(true)}>
        <Boundary>{children}</Boundary>
      </OnProblems>
      {chosen && wrong && (
        <div className="opener again">
          <FileChooser>Mend the file, then choose it again</FileChooser>
        </div>
      )}
    </>
  );
}

export default function LoadedLesson(props: Props): JSX.Element {
  const { src } = props.attributes;
  const source = useSource(props.attributes, props.cards);
  const isBenchmark = source && 'text' in source && looksLikeBenchmark(source.text);
  useEffect(() => {
    if (isBenchmark) location.replace(`#/benchmarks?${packLink(props.attributes)}`);
  }, [isBenchmark, props.attributes]);
  useEffect(() => {
    if (source && 'text' in source) props.address.loaded = source.text;
  });
  if (!source || isBenchmark) return <p className="waiting">Loading…</p>;
  if ('problems' in source) return <ProblemList problems={source.problems} />;
  return (
    <Mendable key={source.text} chosen={!src}>
      <Parsed
        {...props}
        text={source.text}
        origin={props.id ? `the folder ${FOLDER_NAME}` : source.origin}
      />
    </Mendable>
  );
}
