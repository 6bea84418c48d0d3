// The words of a question.
import { Fragment, type JSX } from 'react';
import type { Block } from '../../../lib/exercise/index.ts';

/** Text whose `backticks` mark code. */
export function Words({ text }: { text: string }): JSX.Element[] {
  return text.split('`').map((piece, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a piece has no identity but its place.
    <Fragment key={index}>{index % 2 ? <code>{piece}</code> : piece}</Fragment>
  ));
}

function Lines({
  lines,
  lit,
}: {
  lines: readonly string[];
  lit?: number | undefined;
}): JSX.Element[] {
  return lines.map((line, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the lines never move, and two may be the same.
    <li key={index} aria-current={index === lit || undefined}>
      {line}
    </li>
  ));
}

/** `lit` is the numbered line that a replay has reached, from 0. */
export function Fact({ block, lit }: { block: Block; lit: number | undefined }): JSX.Element {
  if ('paragraph' in block)
    return (
      <p>
        <Words text={block.paragraph} />
      </p>
    );
  if ('history' in block)
    return (
      <ul className="script">
        <Lines lines={block.history} />
      </ul>
    );
  if ('lines' in block)
    return (
      <ol className="script numbered">
        <Lines lines={block.lines} lit={lit} />
      </ol>
    );
  return (
    <table>
      <thead>
        <tr>
          {block.head.map((cell) => (
            <th key={cell} scope="col">
              {cell}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {block.rows.map(([first, ...rest]) => (
          <tr key={[first, ...rest].join()}>
            <th scope="row">{first}</th>
            {rest.map((cell, at) => (
              <td key={block.head[at + 1]}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
