// A benchmark from a dropped file, a link or an address, as a page of the app.
import { type JSX, useMemo } from 'react';
import { type Attributes, packLink } from '../../../lib/link/index.ts';
import { ProblemList } from '../../ui/Problems.tsx';
import { InApp } from '../lesson/Link.tsx';
import type { Source } from '../open/source.ts';
import { useSource } from '../open/useSource.ts';
import { Lab } from './Lab.tsx';
import { parseOwn } from './own.ts';
import '../../styles/lab.css';

function Parsed({ attributes, file }: { attributes: Attributes; file: Source }): JSX.Element {
  const benchmark = useMemo(() => parseOwn(file.text), [file.text]);
  const addressOf = (query: string): string =>
    `#/benchmarks?${packLink({ ...attributes, benchmark: query || undefined })}`;
  return (
    <InApp value={true}>
      <Lab {...{ benchmark, file, addressOf }} query={attributes.benchmark ?? ''} />
    </InApp>
  );
}

export default function OwnBenchmark({ attributes }: { attributes: Attributes }): JSX.Element {
  const source = useSource(attributes);
  if (!source) return <p className="waiting">Loading…</p>;
  return 'problems' in source ? (
    <ProblemList problems={source.problems} />
  ) : (
    <Parsed attributes={attributes} file={source} />
  );
}
