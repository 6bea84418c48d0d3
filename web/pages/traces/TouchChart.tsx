// Pages touched against time.
import { type JSX, memo } from 'react';
import { number } from '../../../lib/text/index.ts';
import type { Touches } from '../../../lib/trace/index.ts';
import { FoldedTable } from '../../ui/tables/ChartTable.tsx';
import { row } from '../../ui/tables/table.ts';
import type { Summary } from './analyse.ts';

const TITLE = 'Pages touched against time';
/** A cell is drawn once more for each of these that its references reach. */
const LEVELS = [1, 10, 100];

function pathOf({ cells, columns, rows }: Touches, least: number): string {
  const squares = Array.from(cells, (references, at) =>
    references < least ? '' : `M${at % columns},${rows - 1 - Math.floor(at / columns)}h1v1h-1z`,
  );
  return squares.join('');
}

export const TouchChart = memo(function TouchChart({
  summary: { touches, references, ends },
}: {
  summary: Summary;
}): JSX.Element {
  const { columns, rows, periods } = touches;
  const table = {
    caption: 'Pages touched in each period',
    heads: ['References', 'Pages touched', 'For the first time'],
    rows: periods.map(({ first, last, touched, fresh }) =>
      row(false, `${number(first)} to ${number(last)}`, number(touched), number(fresh)),
    ),
  };
  return (
    <section className="lab-chart" aria-label={TITLE}>
      <header>
        <h2>{TITLE}</h2>
        <p>
          Only pages that are used get room, in order of address. A level stripe is a page in steady
          use, and a slope is a scan. The shades are 1, 10 and 100 references or more.
        </p>
      </header>
      <div>
        <figure className="touches hue-0">
          <span>{ends[1]}</span>
          <svg
            viewBox={`0 0 ${columns} ${rows}`}
            preserveAspectRatio="none"
            role="img"
            aria-label={`${TITLE}. A table follows.`}
          >
            {LEVELS.map((least) => (
              <path key={least} d={pathOf(touches, least)} />
            ))}
          </svg>
          <figcaption>
            <span>{ends[0]}</span>
            <span>time → reference {number(references)}</span>
          </figcaption>
        </figure>
        <FoldedTable name={TITLE} table={() => table} />
      </div>
    </section>
  );
});
