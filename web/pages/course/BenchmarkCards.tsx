// The benchmarks' titles. The rest of each, and the lab that runs it, load only when their list is opened.
import { type JSX, useEffect } from 'react';
import type { Card } from '../../../lib/benchmark/index.ts';

const FILES = import.meta.glob<Card>('../../../lessons/benchmarks/*.yaml', {
  query: '?card',
  import: 'default',
  eager: true,
});

export const BENCHMARK_CARDS: readonly Card[] = Object.values(FILES).sort(
  (a, b) => a.order - b.order,
);

export function BenchmarkCards({ heading: Heading }: { heading: 'h2' | 'h3' }): JSX.Element {
  return (
    <ol className="cards">
      {BENCHMARK_CARDS.map(({ id, title, summary }) => (
        <li key={id}>
          <a href={`#/benchmarks/${id}`}>
            <Heading>{title}</Heading>
            <p>{summary}</p>
          </a>
        </li>
      ))}
    </ol>
  );
}

export function BenchmarkList({ onShown }: { onShown(): void }): JSX.Element {
  useEffect(onShown, [onShown]);
  return (
    <div className="front list">
      <h1>Benchmarks</h1>
      <p>
        Kernel developers argue for a change by measuring it. Here you can run their tests again on
        the simulator, change the parameters, and see where the results agree and where they do not.
      </p>
      <BenchmarkCards heading="h2" />
    </div>
  );
}
