// A chart's points, for whoever opens them.
import { type JSX, useState } from 'react';
import { type Chart, chartTable } from './chart.ts';
import { DataTable } from './DataTable.tsx';
import type { Table } from './table.ts';

interface Props {
  readonly name: string;
  readonly chart: Chart;
  readonly picked: number | undefined;
}

/** The table is made only when it is opened. */
export function FoldedTable({ name, table }: { name: string; table(): Table }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details className="chart-table" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        As a table<span className="spoken">: {name}</span>
      </summary>
      {open && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        <div className="tables" tabIndex={0}>
          <DataTable table={table()} />
        </div>
      )}
    </details>
  );
}

export function ChartTable({ name, chart, picked }: Props): JSX.Element {
  return <FoldedTable name={name} table={() => chartTable(name, chart, picked)} />;
}
