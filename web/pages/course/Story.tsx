// A patch in a few lines: its problem, idea, cost and benchmarks, and what came after.
import type { JSX, ReactNode } from 'react';
import type { Patch } from '../../../lib/course/index.ts';
import { BENCHMARK_CARDS } from './BenchmarkCards.tsx';

interface LinksProps {
  readonly name: string;
  readonly cards: readonly { readonly id: string; readonly title: string }[];
  readonly ids: readonly string[];
}

export function Links({ name, cards, ids }: LinksProps): JSX.Element {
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

export function Story({ patch, children }: { patch: Patch; children?: ReactNode }): JSX.Element {
  const { problem, idea, cost, since, benchmarks } = patch;
  return (
    <dl className="story">
      {Object.entries({ Problem: problem, Idea: idea, Cost: cost, 'Since then': since }).map(
        ([name, text]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{text}</dd>
          </div>
        ),
      )}
      {children}
      <Links name="Benchmarks" cards={BENCHMARK_CARDS} ids={benchmarks} />
    </dl>
  );
}
