// One machine's step as tables, in place of its picture.

import type { JSX } from 'react';
import type { Pin } from '../engine/snapshot.ts';
import { DataTable } from '../ui/tables/DataTable.tsx';
import type { Lead, Table } from '../ui/tables/table.ts';
import { stopIndexFrom } from './player/stops.ts';
import type { Player } from './player/usePlayer.ts';
import { tablesOf } from './step-tables.ts';
import type { Side } from './useSide.ts';

interface Props {
  readonly side: Side;
  readonly player: Player;
  /** Side by side, the machine's name. */
  readonly name?: string | undefined;
  onPin?(pin: Pin): void;
}

/** Spares a listener the search through every table for the marked rows. */
function summaryOf(tables: readonly Table[]): string {
  const places = tables.flatMap(({ caption, rows }) => {
    const names = rows.filter(({ current }) => current).map(({ cells }) => cells[0]);
    return names.length > 0 ? [`${names.join(' and ')}, in “${caption}”`] : [];
  });
  return places.length > 0 ? `This step is about ${places.join('; ')}.` : 'This step marks no row.';
}

export default function Tables({ side, player, name, ...props }: Props): JSX.Element {
  const tables = tablesOf(side);
  const follow = (lead: Lead): void =>
    'pin' in lead ? props.onPin?.(lead.pin) : player.seek(stopIndexFrom(player.stops, lead.step));
  return (
    // biome-ignore lint/a11y/useSemanticElements: a page may have many, and they are no landmarks.
    <div
      className="tables"
      role="group"
      aria-label={name ? `This step as tables: ${name}` : 'This step as tables'}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
      tabIndex={0}
    >
      {name && <p className="side-name">{name}</p>}
      <p className="tables-summary">{summaryOf(tables)}</p>
      {tables.map((table) => (
        <DataTable key={table.caption} table={table} side={name}>
          {table.leads
            ?.filter((lead) => props.onPin || 'step' in lead)
            .map((lead) => (
              <button
                key={lead.label.replace(/ \(.*/, '')}
                type="button"
                onClick={() => follow(lead)}
              >
                {lead.label}
              </button>
            ))}
        </DataTable>
      ))}
    </div>
  );
}
