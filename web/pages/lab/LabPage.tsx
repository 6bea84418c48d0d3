// The lab as a page of the app, which loads it only when it is wanted.
import type { JSX } from 'react';
import { findBenchmark } from '../../../lib/course/index.ts';
import { connectAhead } from '../../figure/connect.ts';
import { InApp } from '../lesson/Link.tsx';
import { Lab } from './Lab.tsx';
import '../../styles/lab.css';

connectAhead();

export default function LabPage({ id, query }: { id: string; query: string }): JSX.Element {
  return (
    <InApp value={true}>
      <Lab
        benchmark={findBenchmark(id)}
        query={query}
        addressOf={(to) => `#/benchmarks/${id}${to}`}
      />
    </InApp>
  );
}
