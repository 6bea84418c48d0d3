// The page that takes a trace of page references.
import { type JSX, useState } from 'react';
import { ProblemList } from '../figure/RunNotice.tsx';
import { Analysed } from './Analysed.tsx';
import { type Chosen, opened } from './chosen.ts';
import '../styles/lab.css';
import '../styles/traces.css';

const BELADY = '1,2,3,4,1,2,5,1,2,3,4,5';
const EXAMPLE = 'gzip.lackey.gz';

export default function Traces(): JSX.Element {
  const [{ trace, turn }, setOpen] = useState({ trace: opened.trace, turn: 0 });
  const [text, setText] = useState(BELADY);
  const [failed, setFailed] = useState(false);
  function open(chosen: Chosen): void {
    opened.trace = chosen;
    setFailed(false);
    setOpen({ trace: chosen, turn: turn + 1 });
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
        have on it, and how many Linux has. It can be page numbers, addresses marked R or W, or the
        output of Valgrind's lackey, gzipped or not. Nothing is uploaded. The{' '}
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
              onChange={({ target }) => setText(target.value)}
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
          <label>
            Or drop a file on this page, or choose one
            <input
              type="file"
              onChange={({ target }) => {
                const [file] = target.files ?? [];
                if (file) open({ name: file.name, blob: file });
              }}
            />
          </label>
          <button type="button" onClick={openExample}>
            Try a real run of gzip
          </button>
        </div>
      </div>
      {failed && <ProblemList problems={[{ message: 'could not fetch the example' }]} />}
      {trace && <Analysed key={turn} trace={trace} />}
    </div>
  );
}
