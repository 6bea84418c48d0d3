// Where a lesson is chosen, by its file or its address.
import { type JSX, useState } from 'react';
import { FileChooser } from './FileChooser.tsx';

export default function Opener(): JSX.Element {
  const [src, setSrc] = useState('');
  return (
    <div className="front list">
      <h1>Open a lesson</h1>
      <p>
        A lesson is one Markdown file. It can run no script and load no picture, and nothing is
        uploaded. A scenario file opens in the playground. For a benchmark, give its YAML file
        together with its scenario.
      </p>
      <div className="opener">
        <FileChooser>Drop a file anywhere in this app, or choose one</FileChooser>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            location.hash = `#/open?${new URLSearchParams({ src: src.trim() })}`;
          }}
        >
          <label>
            Or give its address
            <input
              type="text"
              inputMode="url"
              required
              placeholder="https://example.org/course/lesson.md"
              value={src}
              onChange={({ target }) => setSrc(target.value)}
            />
          </label>
          <button type="submit">Open</button>
        </form>
      </div>
    </div>
  );
}
