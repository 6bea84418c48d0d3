// Taking a benchmark away: its results as files, and itself into a course page.
import type { JSX } from 'react';
import {
  type Benchmark,
  type Choice,
  type Measurements,
  toCsv,
  toJson,
} from '../../../lib/benchmark/index.ts';
import type { Attributes } from '../../../lib/link/index.ts';
import { Copyable, LocalWarning } from '../../ui/Dialog.tsx';
import { download } from '../../ui/download.ts';
import { Icon } from '../../ui/Icon.tsx';
import { SavePage } from '../../ui/SavePage.tsx';
import { elementSnippet, frameSnippet, siteUrl } from '../../ui/snippets.ts';
import { queryOf } from './links.ts';

const FILES = [
  { extension: 'csv', type: 'text/csv', write: toCsv },
  { extension: 'json', type: 'application/json', write: toJson },
];
const FRAME_HEIGHT = 900;

interface Props {
  readonly benchmark: Benchmark;
  readonly choice: Choice;
}

export function Downloads({
  benchmark,
  choice,
  measured,
}: Props & { measured: Measurements }): JSX.Element[] {
  return FILES.map(({ extension, type, write }) => (
    <button
      key={extension}
      type="button"
      className="quiet"
      aria-label={`Download as ${extension.toUpperCase()}`}
      onClick={() =>
        download(
          `${benchmark.id}-${choice.size}.${extension}`,
          new Blob([write(benchmark, choice, measured)], { type }),
        )
      }
    >
      <Icon name="download" /> {extension.toUpperCase()}
    </button>
  ));
}

/** `text` is a reader's own file. */
export function Embedding({
  benchmark: { id, title },
  choice,
  text,
}: Props & { text: string | undefined }): JSX.Element {
  const attributes: Attributes = {
    benchmark: (text === undefined ? id : '') + queryOf({ choice }) || undefined,
    scenario: text,
  };
  return (
    <>
      <Copyable
        label="With one script"
        text={elementSnippet(attributes, siteUrl('mmscope.js'))}
        rows={3}
      />
      <Copyable
        label="As an iframe"
        text={frameSnippet(attributes, title, FRAME_HEIGHT)}
        rows={3}
      />
      <LocalWarning>For your site, download the page.</LocalWarning>
      <SavePage attributes={attributes} title={title} stem={id} />
    </>
  );
}
