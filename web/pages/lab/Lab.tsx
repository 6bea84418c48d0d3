// A benchmark's page, or one moment of its run. A bad link throws, and the boundary says why.

import { type JSX, useMemo } from 'react';
import { findBenchmark } from '../../../lib/course/index.ts';
import { connectAhead } from '../../figure/connect.ts';
import { BenchmarkPage } from './BenchmarkPage.tsx';
import { readQuery } from './links.ts';
import { MomentPage } from './MomentPage.tsx';
import '../../styles/lab.css';

connectAhead();

export default function Lab({ id, query }: { id: string; query: string }): JSX.Element {
  const benchmark = findBenchmark(id);
  const { choice, moment } = useMemo(() => readQuery(benchmark, query), [benchmark, query]);
  return moment ? (
    <MomentPage benchmark={benchmark} choice={choice} moment={moment} />
  ) : (
    <BenchmarkPage benchmark={benchmark} opening={choice} />
  );
}
