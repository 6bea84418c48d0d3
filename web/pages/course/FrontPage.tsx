import type { JSX } from 'react';
import { COURSE } from '../../../lib/course/index.ts';
import { Icon } from '../../ui/Icon.tsx';
import { BenchmarkCards } from './BenchmarkCards.tsx';
import { Demo } from './Demo.tsx';
import { FOLDER_NAME, useFolder } from './folder.ts';
import { lessonHref, Path } from './Path.tsx';
import { finishedLessons } from './progress.ts';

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
  ['glossary', 'Glossary', 'Every term that the lessons use, in a sentence or two.'],
  [
    'timeline',
    'Timeline',
    'The five patches of 2004 to 2012 behind these lessons, and who wrote them.',
  ],
  ['open', 'Open a lesson', "Load an instructor's own lesson, from a file or an address."],
] as const;

export function FrontPage(): JSX.Element {
  const folder = useFolder() ?? [];
  const finished = finishedLessons();
  const path = folder.length > 0 ? folder : COURSE;
  const next = path.find(({ id }) => !finished.has(id)) ?? path[0];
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
          <a className="button primary" href={lessonHref(next?.id ?? '')}>
            {next === path[0] ? 'Start the first lesson' : `Go on: ${next?.title}`}{' '}
            <Icon name="next" />
          </a>
        </div>
        <Demo />
      </div>
      <Path cards={folder} name={`From ${FOLDER_NAME}`} />
      <Path cards={COURSE} />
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
