// What follows a lesson's last step.
import { type JSX, useEffect } from 'react';
import { lessonsOf, TRACKS, type Track } from '../../../lib/course/index.ts';
import type { LessonCard } from '../../../lib/lesson/index.ts';
import { onDemand } from '../../ui/onDemand.tsx';
import { BENCHMARK_CARDS } from './BenchmarkCards.tsx';
import { lessonHref } from './Path.tsx';
import { noteFinished } from './progress.ts';

const PractiseLink = onDemand(() => import('../exercises/PractiseLink.tsx'));

/** The link needs every kind of exercise, which is too much to load within a lesson's last step. */
export const prefetchEnding = PractiseLink.prefetch;

interface Props {
  /** The path that it lies on, and its id there. A lesson that was dropped or fetched has none. */
  readonly cards: readonly LessonCard[];
  readonly id: string;
  /** It comes with mmscope. */
  readonly ours?: boolean;
  /** The reader has been to every part. */
  readonly complete: boolean;
}

function TrackEnd({ track }: { track: Track }): JSX.Element {
  return (
    <>
      <div className="track-end">
        <h3>The end of “{track.title}”</h3>
        <p>{track.after}</p>
      </div>
      {track.onwards.map(([route, label]) => (
        <a key={route} className="button" href={`#/${route}`}>
          {label}
        </a>
      ))}
    </>
  );
}

export function Ending({ cards, id, ours, complete }: Props): JSX.Element {
  useEffect(() => {
    if (id && complete) noteFinished(id);
  }, [id, complete]);
  const ended = ours ? TRACKS.find((it) => lessonsOf(it).at(-1) === id) : undefined;
  const next = ended ? undefined : cards[cards.findIndex((it) => it.id === id) + 1];
  return (
    <nav className="ending" aria-label="What next">
      {next && (
        <a className="button" href={lessonHref(next.id)}>
          Next lesson: {next.title}
        </a>
      )}
      <PractiseLink lesson={id} />
      {BENCHMARK_CARDS.filter(({ lesson }) => ours && lesson === id).map((it) => (
        <a key={it.id} className="button" href={`#/benchmarks/${it.id}`}>
          Run the benchmark: {it.title}
        </a>
      ))}
      {ended && <TrackEnd track={ended} />}
    </nav>
  );
}
