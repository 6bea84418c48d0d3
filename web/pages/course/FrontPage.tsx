import { type JSX, useReducer, useState } from 'react';
import { COURSE, lessonsOf, TRACKS } from '../../../lib/course/index.ts';
import type { LessonCard } from '../../../lib/lesson/index.ts';
import { count } from '../../../lib/text/index.ts';
import { Ask } from '../../ui/Ask.tsx';
import { rewriteEntry } from '../../ui/history-entry.ts';
import { Icon } from '../../ui/Icon.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { BenchmarkCards } from './BenchmarkCards.tsx';
import { Demo } from './Demo.tsx';
import { FOLDER_NAME, useFolder } from './folder.ts';
import { FolderPath, lessonHref, TrackPath, trackId } from './Path.tsx';
import { clearProgress, finishedLessons, hasProgress, lastPlace } from './progress.ts';

const Results = onDemand(() => import('./Results.tsx'));

const OTHER_PAGES = [
  [
    'exercises',
    'Exercises',
    'Endless questions that the simulator marks, and homework made of them.',
  ],
  [
    'playground',
    'Playground',
    'Type a scenario, or build one by clicking, and see what the kernel makes of it.',
  ],
  [
    'traces',
    'Replay a trace',
    "Count a real program's misses under FIFO, LRU, Clock, the optimum and Linux.",
  ],
  [
    'import',
    'Bring your own process',
    'Draw what strace, /proc or an OOM report says of a real program.',
  ],
  ['marks', 'Mark homework', "Turn a class's files into a gradebook for Moodle or Canvas."],
  ['glossary', 'Glossary', 'Every term that the lessons use, in a sentence or two.'],
  [
    'timeline',
    'Timeline',
    'The five patches of 2004 to 2012 behind these lessons, and who wrote them.',
  ],
  ['open', 'Open a lesson', "Load an instructor's own lesson, from a file or an address."],
] as const;

/** The lesson that was left unfinished, at its very step; or else the next that is not finished. */
function Start({ folder }: { folder: readonly LessonCard[] }): JSX.Element {
  const [finished, place] = [finishedLessons(), lastPlace()];
  const paths = [folder, COURSE].filter((it) => it.length > 0);
  const path = paths.find((it) => it.some(({ id }) => id === place?.id)) ?? paths[0] ?? [];
  const last = path.findIndex(({ id }) => id === place?.id);
  const open = ({ id }: LessonCard): boolean => !finished.has(id);
  const next = path.slice(Math.max(0, last)).find(open) ?? path.find(open) ?? path[0];
  const resumes = place !== undefined && next?.id === place.id;
  const first = next === path[0] ? 'Start the first lesson' : `Go on: ${next?.title}`;
  return (
    <a
      className="button primary"
      href={lessonHref(next?.id ?? '') + (resumes ? `?${place.query}` : '')}
    >
      {resumes ? `Continue where you left off: ${next?.title}` : first} <Icon name="next" />
    </a>
  );
}

function Search({ query }: { query: string }): JSX.Element {
  const [words, setWords] = useState(() => new URLSearchParams(query).get('q') ?? '');
  return (
    <search className="unit">
      <label>
        <span>Search the lessons and the glossary</span>
        <input
          type="search"
          value={words}
          placeholder="thrashing, TLB, copy-on-write…"
          onFocus={Results.prefetch}
          onChange={({ target: { value } }) => {
            setWords(value);
            rewriteEntry(value ? `#/?${new URLSearchParams({ q: value })}` : '#/');
          }}
        />
      </label>
      {words.trim() && <Results words={words} />}
    </search>
  );
}

function TrackChoice(): JSX.Element {
  const finished = finishedLessons();
  return (
    <nav className="track-choice" aria-label="Tracks">
      {TRACKS.map((track, at) => {
        const ids = lessonsOf(track);
        const done = ids.filter((id) => finished.has(id)).length;
        return (
          <button key={track.title} type="button" onClick={() => goToTrack(trackId(track))}>
            <strong>
              {at + 1}. {track.title}
            </strong>
            <span>{track.forWhom.split('. ')[0]}.</span>
            <span>
              {done > 0 ? `${done} of ${ids.length} lessons finished` : count(ids.length, 'lesson')}
            </span>
          </button>
        );
      })}
    </nav>
  );
}

function goToTrack(id: string): void {
  const section = document.getElementById(id);
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
}

function Clearing({ onCleared }: { onCleared(): void }): JSX.Element {
  const [asking, setAsking] = useState(false);
  function clear(): void {
    clearProgress();
    onCleared();
  }
  return (
    <div className="unit">
      <p className="kept">
        Your progress is kept in this browser, and nowhere else.{' '}
        {hasProgress() && (
          <button type="button" onClick={() => setAsking(true)}>
            Clear my progress
          </button>
        )}
      </p>
      {asking && (
        <Ask choices={{ 'Keep it': undefined, 'Clear it': clear }} onDone={() => setAsking(false)}>
          Forget your finished lessons, your predictions and your lines in challenges? Homework and
          the playground's scenarios stay.
        </Ask>
      )}
    </div>
  );
}

export function FrontPage({ query }: { query: string }): JSX.Element {
  const folder = useFolder() ?? [];
  const [, refresh] = useReducer((turn: number) => turn + 1, 0);
  return (
    <div className="front">
      <div className="hero">
        <div>
          <h1>Watch Linux manage memory</h1>
          <p>
            Step forwards and backwards through page faults, forks, page walks and mapped files.
            Every picture comes from a small kernel model, written in C, that runs in this tab and
            is checked against real Linux.
          </p>
          <Start folder={folder} />
        </div>
        <Demo />
      </div>
      <FolderPath cards={folder} name={`From ${FOLDER_NAME}`} />
      <TrackChoice />
      <Search query={query} />
      {TRACKS.map((track) => (
        <TrackPath key={track.title} track={track} />
      ))}
      <Clearing onCleared={refresh} />
      <section className="unit">
        <h2>On your own</h2>
        <ul className="cards">
          {OTHER_PAGES.map(([page, title, summary]) => (
            <li key={page}>
              <a href={`#/${page}`}>
                <h3>{title}</h3>
                <p>{summary}</p>
              </a>
            </li>
          ))}
        </ul>
      </section>
      <section className="unit">
        <h2>Benchmarks</h2>
        <BenchmarkCards heading="h3" />
      </section>
      <p className="unit">
        <a href="licences.txt">Licences of mmscope and the libraries in it</a>
      </p>
    </div>
  );
}
