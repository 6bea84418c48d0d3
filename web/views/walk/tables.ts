// How an address becomes a frame: the page walk and the last entry's bits.

import { hex } from '../../../lib/text/index.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import { BIT_ROWS } from './bits.ts';
import type { Translation, WalkCapture, WalkStep } from './capture.ts';
import { levelsRead, tableKey, verdict } from './layout.ts';

const WALK = 'The page walk';

function slotAt({ steps, entry }: Translation, level: number): string {
  const next = steps[level + 1];
  if (next) return `the table in frame ${next.table}`;
  if (entry?.present) return `the page in frame ${entry.pfn}`;
  return steps[level]?.entry ? 'nothing: it is not present' : 'nothing: it is empty';
}

function walkTable(translation: Translation, { snapshot, about }: TableSource<WalkCapture>): Table {
  const { address, steps } = translation;
  const read = levelsRead(snapshot, translation);
  const { lines, tip } = verdict(snapshot, translation);
  const rows = snapshot.levels.map(({ shift, bits }, level) => {
    const step = level < read ? steps[level] : undefined;
    return row(
      about(tableKey(level)),
      `Level ${level + 1}`,
      `${shift + bits - 1} to ${shift}`,
      String((address >> BigInt(shift)) % 2n ** BigInt(bits)),
      step ? `frame ${step.table}` : 'not reached',
      step ? slotAt(translation, level) : 'not read',
    );
  });
  return {
    caption: WALK,
    heads: ['Level', 'Address bits', 'Slot', 'Table', 'The slot points at'],
    rows,
    note: `The address is ${hex(address)}. Bits 11 to 0 pick byte ${address % 4096n} of the page. ${
      lines[0] === '?' ? '' : `Result: ${lines.join(' ')}. `
    }${tip}`,
  };
}

function bitTables(translation: Translation, snapshot: WalkStep): Table[] {
  const { entry } = translation;
  const known =
    levelsRead(snapshot, translation) === snapshot.levels.length && entry?.present !== false;
  return (BIT_ROWS[snapshot.arch] ?? []).map(({ title, word, bits }) => ({
    caption: title === 'Entry' ? "The entry's bits" : `The bits of the ${title} entry`,
    heads: ['Name', 'Value', 'Bit', 'Meaning'],
    rows: (known ? bits : []).map(([position, name, meaning]) =>
      row(
        false,
        name,
        String(((entry?.[word] ?? 0n) >> BigInt(position)) % 2n),
        String(position),
        meaning,
      ),
    ),
    empty: 'The MMU has not read them.',
  }));
}

export function walkTables(subject: TableSource<WalkCapture>): Table[] {
  const { translation } = subject.snapshot;
  if (!translation)
    return [{ caption: WALK, heads: [], rows: [], empty: 'No address is being translated.' }];
  return [walkTable(translation, subject), ...bitTables(translation, subject.snapshot)];
}
