// The button that gives one HTML file, as `mmscope export` does.
import { type JSX, useState } from 'react';
import type { Attributes } from '../../lib/link/index.ts';
import { standalonePage } from '../../lib/link/index.ts';
import { download } from './download.ts';
import { siteUrl } from './snippets.ts';

export function SavePage({
  attributes,
  title,
  stem,
}: {
  attributes: Attributes;
  title: string;
  stem: string;
}): JSX.Element {
  const [failed, setFailed] = useState(false);
  async function save(): Promise<void> {
    const response = await fetch(siteUrl('mmscope.js')).catch(() => undefined);
    setFailed(!response?.ok);
    if (!response?.ok) return;
    const page = standalonePage(title, attributes, await response.text());
    download(`${stem}.html`, new Blob([page], { type: 'text/html' }));
  }
  return (
    <div className="save-page">
      <button type="button" onClick={save}>
        Download as one HTML file
      </button>
      {failed ? (
        <p role="alert">mmscope.js could not be fetched. Is the server still running?</p>
      ) : (
        <p>It works offline, with no server.</p>
      )}
    </div>
  );
}
