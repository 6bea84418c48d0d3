// One table in HTML.
import type { JSX, ReactNode } from 'react';
import { Heads } from './Heads.tsx';
import type { Table } from './table.ts';

interface Props {
  readonly table: Table;
  /** Side by side, the machine's name. */
  readonly side?: string | undefined;
  readonly children?: ReactNode;
}

export function DataTable({ table, side, children }: Props): JSX.Element {
  const { caption, heads, rows, empty, note } = table;
  const name = (
    <>
      {side && <span className="spoken">{side}: </span>}
      {caption}
    </>
  );
  return (
    <div className="data-table">
      {rows.length === 0 ? (
        <p>
          <b>{name}:</b> {empty}
        </p>
      ) : (
        <table>
          <caption>{name}</caption>
          <Heads heads={heads} />
          <tbody>
            {rows.map(({ cells: [title, ...cells], current }, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a reader's place in the table outlives a step.
              <tr key={index} className={current ? 'current' : undefined}>
                <th scope="row">
                  {title} {current && <em>(this step)</em>}
                </th>
                {cells.map((cell, column) => (
                  <td key={heads[column + 1]}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {note && rows.length > 0 && <p>{note}</p>}
      {children}
    </div>
  );
}
