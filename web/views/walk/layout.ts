// The page walk: the address cut into indices, the table in which each chooses an entry, the byte in
// the frame, and under them the PTE's bits and the physical address.

import { count, frameRange, hex, number } from '../../../lib/text/index.ts';
import { indexIn } from '../../../lib/timeline/index.ts';
import { type FaultCause, HUGE_FRAMES, type LevelRecord, type Mmu } from '../../../wasm/index.ts';
import { bottomOf, Drawing, described, leftOf, middleOf, rightOf } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Box, Scene } from '../../stage/scene.ts';
import { bandNode } from '../../stage/shapes.tsx';
import { faceOf, textWidth, wordingFor } from '../../stage/text.ts';
import { joined } from '../../ui/tables/table.ts';
import { frameFacts } from '../common/facts.ts';
import { inBoth } from '../common/teaching.ts';
import { drawAddress, drawPhysical, drawTlb, OFFSET_HUE, offsetOf } from './addresses.ts';
import { BIT_FIELD_HEIGHT, drawBitField } from './bit-field.ts';
import { wordsOf } from './bits.ts';
import type { Given, Level, TableEntry, Translation, WalkStep } from './capture.ts';
import { isPlaced } from './given.ts';
import { type Column, LEVEL_HUES, MARGIN, type Places, placesFor, rowIn } from './places.ts';

const CAUSES: Record<FaultCause, string[]> = {
  empty: ['the PTE is empty', 'no PTE'],
  swapped: ['the page is in swap', 'in swap'],
  forbidden: ['not permitted'],
  read_only: ['the PTE is read-only', 'read-only'],
  old: [
    'only the kernel can set "accessed"',
    'the kernel must set "accessed"',
    'kernel must set accessed',
    'accessed is 0',
  ],
  clean: ['the kernel must set "dirty"', 'dirty is 0'],
};

export const entryKey = (level: number): string => `entry:${level}`;

export function entryWords({ holds, target }: TableEntry): string[] {
  if (holds === 'swap') return [`in swap slot ${target}`, 'in swap', 'swap'];
  if (holds === 'withheld') return ['kept empty', 'empty'];
  if (holds === 'invalid') return ['not valid', '–'];
  if (holds === 'kernel') return ["the kernel's", 'kernel'];
  return holds === 'nothing'
    ? ['not present', 'empty', '–']
    : [`frame ${target}`, `fr. ${target}`, `#${target}`];
}

class WalkLayout {
  readonly drawing = new Drawing();
  readonly places: Places;
  readonly #translation: Translation;
  readonly #mmu: Mmu;

  readonly #given: Given | undefined;

  constructor(translation: Translation, mmu: Mmu, places: Places, given: Given | undefined) {
    this.#translation = translation;
    this.#mmu = mmu;
    this.places = places;
    this.#given = given;
  }

  register(): void {
    const { drawing, places } = this;
    const { task, levels } = this.#translation;
    const name = this.#mmu.baseRegister;
    const value = isPlaced(this.#given, task.pgd) ? `frame ${task.pgd}` : '';
    const box = drawing.box('register', places.register, {
      look: 'inked thin pale',
      lines: places.narrow
        ? [{ says: joined(': ', name, value), size: 11, look: 'strong' }]
        : [
            { says: name, size: 11, look: 'strong' },
            value !== '' && { says: [value, `#${task.pgd}`], size: 9.5 },
          ],
      ...described(
        `${name} points at ${task.name}'s top table${value && `, in ${value}`}. A context switch changes it.`,
      ),
    });
    const { table } = places.columns[0] as Column;
    const ends = places.narrow
      ? [bottomOf(box), { x: bottomOf(box).x, y: table.y }]
      : [
          { x: box.x + box.width, y: table.y + 9 },
          { x: table.x, y: table.y + 9 },
        ];
    drawing.arrow('register', ends, { look: levels[0]?.table === undefined ? '' : 'inked' });
  }

  level(level: Level, at: number): void {
    const { drawing, places } = this;
    const { levels, tlb, outcome, frame } = this.#translation;
    const column = places.columns[at] as Column;
    const hue = LEVEL_HUES[this.#mmu.levels.length - 1 - at] ?? '';
    const size = 2 ** level.bits;
    const reached = level.table !== undefined;
    const title = level.title.replace(/^./, (it) => it.toUpperCase());
    const noun = levels.length === 1 ? 'page' : 'index';
    this.#bits(
      `bits:${at}`,
      column,
      level,
      hue,
      [...(this.#given ? [`${noun} ${inBoth(level.index)}`] : []), `${noun} ${level.index}`],
      `The index into the ${level.title}.`,
    );
    this.#title(
      at,
      column,
      title,
      isPlaced(this.#given, level.table)
        ? [joined(' · ', level.name, `in frame ${level.table}`), `in frame ${level.table}`]
        : [this.#given ? `${number(size)} entries` : level.name],
    );
    drawing.box(`table:${at}`, column.table, {
      look: reached ? 'inked' : 'empty',
      layer: 'inner',
      radius: 2,
      lines: [!reached && tlb === 'hit' && { says: 'not read', look: 'faint' }],
      tip: `A table of ${number(size)} entries.${this.#given ? '' : ` Linux calls it the ${level.title}${level.name && `, and the processor's manual says ${level.name}`}.`}`,
    });
    if (!reached) return;

    const rowOf = (index: number): Box => rowIn(column, places.rowHeight, size, level.index, index);
    for (const entry of level.entries) {
      const chosen = entry.index === level.index;
      const leads = entry.holds === 'table' || entry.holds === 'page';
      const [says, weight] = [entryWords(entry), chosen ? 'strong' : 'faint'];
      const room = column.table.width - 13 - textWidth(String(entry.index), 11);
      const y = places.rowHeight / 2;
      drawing.box(
        chosen ? entryKey(at) : `neighbour:${at}:${entry.index - level.index}`,
        rowOf(entry.index),
        {
          radius: 0,
          look: !chosen ? 'thin' : leads || outcome !== 'fault' ? `${hue} solid` : 'alarmed solid',
          lines: [
            {
              says: String(entry.index),
              size: 11,
              look: `mono ${chosen ? '' : 'faint'}`,
              anchor: 'start',
              y,
            },
            {
              says: wordingFor(says, room, 11, faceOf(weight)),
              size: 11,
              look: weight,
              anchor: 'end',
              y,
            },
          ],
          ...(chosen && described(`Entry ${entry.index} of the ${level.title}: ${says[0]}.`)),
        },
      );
    }
    this.#ends(at, column, size - 1, rowOf(level.index));
    this.#choice(at, column, rowOf(level.index), hue);
    const chosen = level.entries.find(({ index }) => index === level.index);
    if (chosen?.holds === 'table' || (chosen?.holds === 'page' && frame))
      this.#pointer(at, rowOf(level.index));
  }

  frame(cause: FaultCause | undefined): void {
    const { drawing, places } = this;
    const { frame, head, address, levels, outcome, verb } = this.#translation;
    const field = offsetOf(this.#translation);
    const [at, offset, size] = [levels.length, indexIn(field, address), 2 ** field.bits];
    const column = places.columns[at] as Column;
    this.#bits(
      'bits:offset',
      column,
      field,
      OFFSET_HUE,
      [`offset ${hex(offset)}`],
      'The byte within the page.',
    );
    if (head)
      this.#title(at, column, 'Huge page', [`2 MiB: ${frameRange(head, HUGE_FRAMES)}`, '2 MiB']);
    else
      this.#title(at, column, frame ? `Frame ${frame.pfn}` : 'The frame', [
        `${count(size, 'byte')} of RAM`,
        count(size, 'byte'),
      ]);
    const fault = outcome === 'fault';
    drawing.box('walk:frame', column.table, {
      look: frame ? 'inked pale' : 'empty',
      layer: 'inner',
      radius: 2,
      ...(frame && {
        standsFor: keys.frame(frame.pfn),
        spoken: `Frame ${frame.pfn}`,
        ...(!this.#given && { facts: () => frameFacts(frame, []) }),
      }),
    });
    if (fault) {
      const box = { ...column.table, y: middleOf(column.table).y - 21, height: 42 };
      drawing.box('fault', box, {
        look: 'alarmed solid',
        lines: [
          { says: ['page fault', 'fault'], size: 13, look: 'strong' },
          cause && {
            says: this.#given && cause === 'empty' ? 'not valid' : [...CAUSES[cause], ''],
            size: 10.5,
          },
        ],
      });
    }
    if (!frame || outcome === 'open' || fault) return;
    const byte = rowIn(column, places.rowHeight, size, offset);
    const value =
      outcome === 'done' && verb !== 'fetch' && (!this.#given || frame.value > 0)
        ? [`byte ${hex(offset)} holds ${frame.value}`, `${hex(offset)}: ${frame.value}`]
        : [];
    drawing.box('byte', byte, {
      radius: 0,
      look: `${OFFSET_HUE} solid`,
      lines: [{ says: [...value, `byte ${hex(offset)}`, hex(offset)], size: 11, look: 'strong' }],
      ...described(
        `Byte ${hex(offset)} of ${head ? 'the huge page' : `frame ${frame.pfn}`}. In this model a whole page holds one number.`,
      ),
    });
    this.#choice(at, column, byte, OFFSET_HUE);
  }

  #bits(
    key: string,
    { bits: box }: Column,
    field: LevelRecord,
    hue: string,
    says: string[],
    meaning: string,
  ): void {
    const { drawing, places } = this;
    const [high, low] = [field.shift + field.bits - 1, field.shift];
    const binary = indexIn(field, this.#translation.address).toString(2).padStart(field.bits, '0');
    const size = Math.min(17, (box.width - 5) / textWidth(binary, 1));
    drawing.box(key, box, {
      look: `${hue} tint`,
      lines: [{ says: binary, size, look: 'mono tinted' }],
      ...described(`Bits ${high} to ${low} of the address: ${says[0]}. ${meaning}`),
    });
    const look = `strong tinted ${hue}`;
    if (places.narrow) {
      drawing.text(`${key}:index`, says, box.x, box.y + box.height + 9, {
        size: 11,
        look,
        room: 88,
      });
      drawing.text(`${key}:span`, `bits ${high}–${low}`, box.x + 150, box.y + box.height + 9, {
        size: 10,
        look: 'faint',
        anchor: 'end',
      });
      return;
    }
    drawing.text(`${key}:index`, says, middleOf(box).x + 4, box.y + box.height + 11, {
      size: box.width < 90 ? 11 : 13,
      look,
      anchor: 'middle',
      room: box.width + 24,
    });
    const small = { size: 10, look: 'mono faint' };
    drawing.text(`${key}:high`, String(high), box.x, box.y - 8, small);
    drawing.text(`${key}:low`, String(low), box.x + box.width, box.y - 8, {
      ...small,
      anchor: 'end',
    });
  }

  #title(at: number, { title: { x, y }, table }: Column, title: string, detail: string[]): void {
    const { narrow } = this.places;
    const { width } = this.drawing.text(`title:${at}`, title, x, y, {
      size: narrow ? 12 : 13,
      look: 'strong',
    });
    const [left, top, room] = narrow
      ? [x + width + 6, y, table.x - x - width - 10]
      : [x, y + 16, table.width + 2];
    this.drawing.text(`title:${at}:detail`, [...detail, ''], left, top, {
      size: 10.5,
      look: 'faint',
      room,
    });
  }

  /** The first index and the last, where the rows leave room for them. */
  #ends(at: number, { table }: Column, last: number, chosen: Box): void {
    const clear = 2 * this.places.rowHeight;
    const style = { size: 10, look: 'mono faint' };
    if (chosen.y - table.y >= clear)
      this.drawing.text(`first:${at}`, '0', table.x + 6, table.y + 10, style);
    if (table.y + table.height - chosen.y - chosen.height >= clear)
      this.drawing.text(
        `last:${at}`,
        String(last),
        table.x + 6,
        table.y + table.height - 10,
        style,
      );
  }

  /** From a piece of the address to the row that it chooses. */
  #choice(at: number, { bits }: Column, row: Box, hue: string): void {
    const [end, start] = [leftOf(row), this.places.narrow ? rightOf(bits) : leftOf(bits)];
    const x = end.x - (this.places.narrow ? 12 : 9);
    this.drawing.arrow(`choice:${at}`, [start, { x, y: start.y }, { x, y: end.y }, end], {
      look: `${hue} dashed`,
    });
  }

  /** From an entry to the start of the frame that it names. */
  #pointer(at: number, row: Box): void {
    const { table } = this.places.columns[at + 1] as Column;
    const start = rightOf(row);
    const x = start.x + (this.places.narrow ? 12 : Math.min(14, (table.x - start.x) / 4));
    const end = { x: this.places.narrow ? start.x : table.x, y: table.y + 4 };
    this.drawing.arrow(`pointer:${at}`, [start, { x, y: start.y }, { x, y: end.y }, end], {
      look: 'inked',
    });
  }
}

export function layOutWalk(step: WalkStep, metrics: Metrics): Scene {
  const { translation, mmu, given, event } = step;
  const words = wordsOf(step);
  const places = placesFor((translation ?? mmu).levels.length, metrics, given !== undefined);
  const { bottom, width } = places;
  const end = bottom + words.length * BIT_FIELD_HEIGHT;
  const height = end + 28;
  if (!translation) {
    const box = { x: MARGIN, y: MARGIN, width: width - 2 * MARGIN, height: height - 2 * MARGIN };
    return {
      width,
      height,
      edges: [],
      nodes: [
        bandNode({ key: 'band:walk', note: 'No address is being translated', from: 0, ...box }),
      ],
    };
  }
  const layout = new WalkLayout(translation, mmu, places, given);
  drawAddress(layout.drawing, translation, places.tlb.x - 2 * MARGIN);
  if (given?.tlb_ways !== 0) drawTlb(layout.drawing, translation, layout.places);
  layout.register();
  for (const [at, level] of translation.levels.entries()) layout.level(level, at);
  layout.frame('cause' in event ? event.cause : undefined);
  for (const [at, word] of words.entries()) {
    const place = { x: MARGIN, y: bottom + at * BIT_FIELD_HEIGHT, width: width - 2 * MARGIN };
    drawBitField(layout.drawing, word, mmu, translation.pte, place);
  }
  drawPhysical(layout.drawing, translation, end + 12, width, given?.frames);
  return layout.drawing.scene(width, height);
}
