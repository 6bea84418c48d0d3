// An answer in several parts: a field under each label, or a table of them.
import type { InputHTMLAttributes, JSX } from 'react';
import { type Grid, partsOf } from '../../../lib/exercise/index.ts';
import { Icon } from '../../ui/Icon.tsx';

interface Props {
  readonly grid: Grid;
  /** The parts, joined by semicolons. */
  readonly text: string;
  /** The right answer, once this one has been taken. */
  readonly answer: string | undefined;
  /** It could not be read, so the parts that are to blame are shown. */
  readonly refused: boolean;
  readonly common: InputHTMLAttributes<HTMLInputElement>;
  onChange(text: string): void;
}

export function AnswerGrid({
  grid: { rows, columns, cells },
  text,
  answer,
  refused,
  common,
  onChange,
}: Props): JSX.Element {
  const typed = cells.length > 1 ? partsOf(text) : [text];
  const parts = cells.map((_, at) => typed[at] ?? '');
  const rights = answer === undefined ? undefined : partsOf(answer);

  function field(at: number, name: string): JSX.Element {
    const read = cells[at]?.read(parts[at] ?? '');
    const verdict = rights && (read === rights[at] ? 'right' : 'wrong');
    return (
      <td key={at} className={verdict}>
        <input
          {...common}
          aria-label={name}
          aria-invalid={refused && read === undefined}
          inputMode={columns ? 'numeric' : undefined}
          maxLength={columns ? 1 : 24}
          value={parts[at]}
          onChange={({ target }) =>
            onChange(parts.with(at, target.value.replaceAll(';', ',')).join(';'))
          }
        />
        {verdict && !columns && <Icon name={verdict === 'right' ? 'tick' : 'close'} />}
        {verdict === 'wrong' && (
          <span className="correction">
            <span className={columns && 'spoken'}> It is </span>
            <code>{rights?.[at]}</code>
          </span>
        )}
      </td>
    );
  }

  return (
    <table className={columns ? 'answer-grid table' : 'answer-grid'}>
      {columns && (
        <thead>
          <tr>
            <th scope="row">Reference</th>
            {columns.map((column, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a column is its place, and two may have one name.
              <th key={at} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map((row, down) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: likewise.
          <tr key={down}>
            <th scope="row">{row}</th>
            {columns?.map((column, at) =>
              field(down * columns.length + at, `${row}, column ${at + 1}, after page ${column}`),
            ) ?? field(down, row)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
