// One machine's step as tables, in place of its picture.
import type { JSX } from 'react';
import type { View } from '../../lib/lesson/index.ts';
import { type Range, wholeCommands } from '../cpus/spans.ts';
import { useLocksBefore } from '../cpus/useLocksBefore.ts';
import type { Run } from '../engine/engine.ts';
import type { Picture, Pin } from '../engine/picture.ts';
import { useFrameMap } from '../frames/useFrameMap.ts';
import { stopIndexFrom } from '../player/stops.ts';
import type { Player } from '../player/usePlayer.ts';
import { DataTable } from './DataTable.tsx';
import type { Lead, Table } from './table.ts';
import { tablesOf } from './views.ts';

interface Props {
  readonly run: Run;
  readonly player: Player;
  readonly views: readonly View[];
  readonly stretch?: Range | undefined;
  readonly picture: Picture;
  /** Side by side, the machine's name. */
  readonly side?: string | undefined;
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

export default function Tables({
  run,
  player,
  views,
  picture,
  side,
  ...props
}: Props): JSX.Element {
  const stretch = wholeCommands(run.outline, props.stretch);
  const tables = tablesOf(views, {
    picture,
    stretch,
    lanes: run.outline.lanes,
    frameMap: useFrameMap(run, player.step, views.includes('frames')),
    locksBefore: useLocksBefore(run, stretch[0], views.includes('cpus')),
  });
  const follow = (lead: Lead): void =>
    'pin' in lead ? props.onPin?.(lead.pin) : player.seek(stopIndexFrom(player.stops, lead.step));
  return (
    // biome-ignore lint/a11y/useSemanticElements: a page may have many, and they are no landmarks.
    <div
      className="tables"
      role="group"
      aria-label={side ? `This step as tables: ${side}` : 'This step as tables'}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
      tabIndex={0}
    >
      {side && <p className="side-name">{side}</p>}
      <p className="tables-summary">{summaryOf(tables)}</p>
      {tables.map((table) => (
        <DataTable key={table.caption} table={table} side={side}>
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
