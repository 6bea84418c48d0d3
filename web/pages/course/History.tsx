// The timeline of 2004 to 2012.
import type { JSX } from 'react';
import { COURSE } from '../../../lib/course/index.ts';
import { BENCHMARK_CARDS } from './BenchmarkCards.tsx';
import { SOURCES } from './sources.ts';

interface LinksProps {
  readonly name: string;
  readonly cards: readonly { readonly id: string; readonly title: string }[];
  readonly ids: readonly string[];
}

function Links({ name, cards, ids }: LinksProps): JSX.Element {
  return (
    <div>
      <dt>{name}</dt>
      <dd className="links">
        {cards
          .filter(({ id }) => ids.includes(id))
          .map(({ id, title }) => (
            <a key={id} href={`#/${name.toLowerCase()}/${id}`}>
              {title}
            </a>
          ))}
      </dd>
    </div>
  );
}

export default function History(): JSX.Element {
  return (
    <div className="front list">
      <h1>Five patches, 2004 to 2012</h1>
      <p>
        The ideas and the published figures in this course are their authors'; the model and its
        mistakes are ours.
      </p>
      <ol className="history">
        {SOURCES.map(({ date, author, title, place, problem, idea, fate, lessons, benchmarks }) => (
          <li key={title}>
            <span>{date}</span>
            <h2>{title}</h2>
            <p>
              {author}, in {place}
            </p>
            <dl>
              {Object.entries({ Problem: problem, Idea: idea, Fate: fate }).map(([name, text]) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{text}</dd>
                </div>
              ))}
              <Links name="Lessons" cards={COURSE} ids={lessons} />
              <Links name="Benchmarks" cards={BENCHMARK_CARDS} ids={benchmarks} />
            </dl>
          </li>
        ))}
      </ol>
    </div>
  );
}
