// Each published figure right above the simulated one, so that their digits line up.
import type { CSSProperties, JSX, ReactNode } from 'react';
import type { Design, RowResult, TableResult } from '../../../lib/benchmark/index.ts';
import { cellsOf, columnsOf, labelled } from '../../../lib/benchmark/index.ts';
import { COUNTER_NAMES, COUNTERS } from '../../../wasm/index.ts';
import { withTerms } from '../../narration/Terms.tsx';
import { Mark } from './Mark.tsx';

interface Props {
  readonly table: TableResult;
  readonly designs: readonly Design[];
}

/** On a phone, a name such as anon_vma_chain is wider than its column. */
const breakable = (name: string): ReactNode[] =>
  name
    .split(/(?<=_)/)
    .flatMap((part, index, parts) => [part, <wbr key={parts.slice(0, index).join('')} />]);

/** A row that is named after a counter explains it. */
function Label({ row }: { row: RowResult }): JSX.Element {
  const counter = COUNTER_NAMES.find((name) => name === row.label);
  if (!counter) return <>{labelled(row)}</>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must reach the explanation too.
    <span className="term" tabIndex={0} data-tip={COUNTERS[counter]}>
      {labelled(row)}
    </span>
  );
}

function Rows({ table, designs, row }: Props & { row: RowResult }): JSX.Element {
  const lines = cellsOf(table, row, designs);
  const columns = columnsOf(table, designs);
  return (
    <tbody>
      {lines.map(({ kind, cells }, index) => (
        <tr key={kind} className={kind}>
          {index === 0 && (
            <th scope="rowgroup" rowSpan={lines.length}>
              <Label row={row} />
            </th>
          )}
          <th scope="row">
            <Mark kind={kind} />
          </th>
          {columns.map((column, place) => (
            <td key={column}>{cells[place]}</td>
          ))}
          {index === 0 && (
            <td className="note" rowSpan={lines.length}>
              {row.note}
            </td>
          )}
        </tr>
      ))}
    </tbody>
  );
}

export function FigureTable({ table, designs }: Props): JSX.Element {
  const columns = columnsOf(table, designs);
  return (
    <section className="lab-table">
      <h3>{table.title}</h3>
      {table.about && <p>{withTerms(table.about)}</p>}
      <table aria-label={table.title} style={{ '--columns': columns.length } as CSSProperties}>
        <thead>
          <tr>
            <th scope="col" className="words">
              Figure
            </th>
            <th scope="col">
              <span className="spoken">Kind</span>
            </th>
            {columns.map((column) => (
              <th key={column} scope="col">
                {breakable(column)}
              </th>
            ))}
            <th scope="col" className="words note">
              Notes
            </th>
          </tr>
        </thead>
        {table.rows.map((row) => (
          <Rows key={row.id} table={table} designs={designs} row={row} />
        ))}
      </table>
    </section>
  );
}
