// The page that takes a trace of page references.

import { type JSX, useState } from 'react';
import { FileField } from '../../ui/FileField.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { Analysed } from './Analysed.tsx';
import { type Chosen, choose, openTrace, useChoices } from './chosen.ts';
import '../../styles/lab.css';
import '../../styles/traces.css';

const EXAMPLE = 'gzip.lackey.gz';

export default function Traces(): JSX.Element {
  const { text, trace } = useChoices();
  const [failed, setFailed] = useState(false);
  function open(chosen: Chosen): void {
    setFailed(false);
    openTrace(chosen);
  }
  async function openExample(): Promise<void> {
    const response = await fetch(`traces/${EXAMPLE}`).catch(() => undefined);
    if (response?.ok) open({ name: EXAMPLE, blob: await response.blob() });
    else setFailed(true);
  }
  return (
    <div className="front list traces">
      <h1>Replay a trace</h1>
      <p>
        A trace lists the pages that a program used. See how many misses the textbook's policies
        have on it, and how many Linux has, in 2009 and today. It can be page numbers or letters, a
        table with a column of them, addresses marked R or W, or the output of Valgrind's lackey,
        Pin or Dinero, gzipped or not. Nothing is uploaded. The{' '}
        <a href="#/lessons/textbook-to-linux">lesson</a> explains the policies.
      </p>
      <div className="trace-inputs">
        <div>
          <label>
            Paste or type one
            <textarea
              rows={3}
              spellCheck={false}
              value={text}
              onChange={({ target }) => choose({ text: target.value })}
            />
          </label>
          <button
            type="button"
            className="primary"
            onClick={() => open({ name: 'Your text', blob: new Blob([text]) })}
          >
            Replay this
          </button>
        </div>
        <div>
          <FileField onFile={(file) => open({ name: file.name, blob: file })} />
          <button type="button" onClick={openExample}>
            Try a real run of gzip
          </button>
        </div>
      </div>
      {failed && <ProblemList problems={[{ message: 'could not fetch the example' }]} />}
      {trace && <Analysed trace={trace} />}
    </div>
  );
}
