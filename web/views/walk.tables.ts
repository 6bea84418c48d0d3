// How an address becomes a frame: the page walk and the last entry's bits.
import { hex } from '../../lib/text/index.ts';
import type { Picture, Translation } from '../engine/picture.ts';
import { BIT_ROWS } from '../stage/bits.ts';
import { keys } from '../stage/scene.ts';
import { row, type Subject, type Table } from '../tables/table.ts';
import { levelsRead, verdict } from './walk.ts';

const WALK = 'The page walk';

function slotAt({ steps, entry }: Translation, level: number): string {
  const next = steps[level + 1];
  if (next) return `the table in frame ${next.table}`;
  if (entry?.present) return `the page in frame ${entry.pfn}`;
  return steps[level]?.entry ? 'nothing: it is not present' : 'nothing: it is empty';
}

function walkTable(translation: Translation, { picture, about }: Subject): Table {
  const { address, steps } = translation;
  const read = levelsRead(picture, translation);
  const { lines, tip } = verdict(picture, translation);
  const rows = picture.levels.map(({ shift, bits }, level) => {
    const step = level < read ? steps[level] : undefined;
    return row(
      about(keys.table(level)),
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

function bitTables(translation: Translation, picture: Picture): Table[] {
  const { entry } = translation;
  const known =
    levelsRead(picture, translation) === picture.levels.length && entry?.present !== false;
  return (BIT_ROWS[picture.arch] ?? []).map(({ title, word, bits }) => ({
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

export default function walkTables(subject: Subject): Table[] {
  const { translation } = subject.picture;
  if (!translation)
    return [{ caption: WALK, heads: [], rows: [], empty: 'No address is being translated.' }];
  return [walkTable(translation, subject), ...bitTables(translation, subject.picture)];
}
