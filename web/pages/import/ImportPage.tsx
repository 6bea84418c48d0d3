// The page that takes what real Linux says of a process or a machine.

import { type JSX, useState } from 'react';
import { FileField } from '../../ui/FileField.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { give, useGiven } from './given.ts';
import { Result } from './Result.tsx';
import '../../styles/traces.css';
import '../../styles/import.css';

const SOURCES = [
  ['Why is its RSS so large?', 'cat /proc/PID/smaps', 'python.smaps'],
  ['Where do its mappings come from?', 'strace -f -o log PROGRAM', 'python.strace'],
  ["Where has the machine's RAM gone?", 'cat /proc/meminfo', 'meminfo.txt'],
  ['Why was it killed?', 'sudo dmesg', 'oom.txt'],
] as const;

export default function ImportPage(): JSX.Element {
  const given = useGiven();
  const [text, setText] = useState('');
  const [failed, setFailed] = useState(false);
  async function openExample(name: string): Promise<void> {
    const response = await fetch(`imports/${name}`).catch(() => undefined);
    setFailed(!response?.ok);
    if (response?.ok) give({ name, blob: await response.blob() });
  }
  return (
    <div className="front list import">
      <h1>Bring your own process</h1>
      <p>
        Run one of these on Linux, and give this page what it prints. Nothing leaves your browser.
      </p>
      <div className="trace-inputs">
        <ul className="import-sources">
          {SOURCES.map(([question, command, example]) => (
            <li key={example}>
              <span>
                {question} <code>{command}</code>
              </span>
              <button
                type="button"
                aria-label={`Example: ${question}`}
                onClick={() => openExample(example)}
              >
                Example
              </button>
            </li>
          ))}
        </ul>
        <div>
          <label>
            Paste it here
            <textarea
              rows={3}
              spellCheck={false}
              wrap="off"
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
          </label>
          <button
            type="button"
            className="primary"
            onClick={() => give({ name: 'Your text', blob: new Blob([text]) })}
          >
            Draw this
          </button>
          <FileField onFile={(file) => give({ name: file.name, blob: file })} />
        </div>
      </div>
      {failed && <ProblemList problems={[{ message: 'could not fetch the example' }]} />}
      {given && <Result given={given} />}
    </div>
  );
}
