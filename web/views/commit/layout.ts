// Three lengths on one scale: the memory that there is, all that was promised, and a request that was refused.
import { scaleLinear } from 'd3-scale';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { Drawing, described } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Surroundings } from '../../stage/picture.ts';
import type { Scene } from '../../stage/scene.ts';
import type { CommitCapture, CommitStep } from './capture.ts';

const [LEFT, BAR] = [4, 40];
const ROWS = { has: 22, promised: 96, refused: 182 };
const UNITS = ['KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

/** To two figures or so, since swap's header and the like would only distract. */
export function sizeOf(pages: number): string {
  const kib = (pages * Number(PAGE_SIZE)) / 1024;
  const power = Math.min(UNITS.length - 1, Math.max(0, Math.floor(Math.log2(kib * 1.01) / 10)));
  return `${Number((kib / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}

type Length = (pages: number) => number;

function drawSupply(drawing: Drawing, { ram, swap }: CommitStep, length: Length): void {
  drawing.text('has', `The machine has ${sizeOf(ram + swap)}`, LEFT, ROWS.has - 11, {
    size: 13,
    look: 'strong',
  });
  for (const [name, from, pages] of [
    ['RAM', 0, ram],
    ['swap', ram, swap],
  ] as const)
    if (pages > 0)
      drawing.box(
        `has:${name}`,
        { x: LEFT + length(from), y: ROWS.has, width: length(pages), height: BAR },
        {
          radius: 2,
          look: name === 'RAM' ? 'inked' : 'panel disk',
          lines: [
            { says: [name, ''], look: 'strong' },
            { says: [sizeOf(pages), ''], size: 11 },
          ],
          ...described(`${name}: ${sizeOf(pages)}`),
        },
      );
}

function drawPromises(drawing: Drawing, step: CommitStep, length: Length, width: number): void {
  const { promises, rest, counters } = step;
  const y = ROWS.promised;
  drawing.text('promised', `Promised: ${sizeOf(counters.committed_pages)}`, LEFT, y - 11, {
    size: 13,
    look: 'strong',
    tip: GLOSSARY.overcommit,
  });
  let x = LEFT;
  for (const { pid, name, committed, used } of promises) {
    const [own, filled] = [length(committed), Math.min(committed, used)];
    drawing.box(
      `promise:${pid}`,
      { x, y, width: own, height: BAR },
      {
        pid,
        radius: 2,
        look: 'tint',
        layer: 'outer',
        standsFor: keys.process(pid),
        lines: [{ says: [`${name}: ${sizeOf(committed)}`, name, ''], look: 'strong', y: 12 }],
        ...described(`${name} has been promised ${sizeOf(committed)}, and uses ${sizeOf(filled)}.`),
      },
    );
    if (filled > 0)
      drawing.box(
        `used:${pid}`,
        { x, y: y + 23, width: length(filled), height: BAR - 23 },
        {
          pid,
          radius: 2,
          look: 'solid bare',
          lines: [{ says: [`${sizeOf(filled)} used`, 'used', ''], size: 10.5 }],
        },
      );
    x += own;
  }
  if (rest > 0)
    drawing.box(
      'promise:rest',
      { x, y, width: length(rest), height: BAR },
      {
        radius: 2,
        look: 'muted pale',
        lines: [{ says: ['others', ''] }],
        ...described(`${sizeOf(rest)} is promised to other processes, or for shared memory.`),
      },
    );
  if (promises.length > 0)
    drawing.text(
      'promise:key',
      ['solid: pages that have been written', 'solid: used'],
      LEFT,
      y + BAR + 10,
      { size: 11, look: 'faint', room: Math.min(width, length(step.limit)) - 8 },
    );
}

/** Under `never` it would come on top of the promises. Otherwise it is judged alone. */
function drawRefused(
  drawing: Drawing,
  { refused, mode, counters }: CommitStep,
  length: Length,
  width: number,
): void {
  if (!refused) return;
  const x = LEFT + (mode === 'never' ? length(counters.committed_pages) : 0);
  const [size, room] = [sizeOf(refused.pages), width - x];
  const cut = length(refused.pages) > room;
  drawing.text('refused:title', 'Refused: ENOMEM', LEFT, ROWS.refused - 11, {
    size: 13,
    look: 'title alarmed',
  });
  drawing.box(
    'refused',
    { x, y: ROWS.refused, width: Math.min(room, length(refused.pages)), height: 28 },
    {
      radius: 2,
      look: 'alarmed pale',
      lines: [
        {
          says: [
            ...(cut ? [`${refused.name} asks for ${size}: too long to draw`] : []),
            `${refused.name} asks for ${size}`,
            size,
            '',
          ],
          look: 'strong',
        },
      ],
      ...described(`${refused.name} asked for ${size} more, and was refused.`),
    },
  );
}

export const ruleOf = ({ mode, limit, ram, swap }: CommitCapture): string[] =>
  ({
    heuristic: [
      `No single request may be larger than ${sizeOf(ram + swap)}`,
      'limit for one request',
    ],
    always: ['Nothing is refused', 'no limit'],
    never: [`All promises together must stay below ${sizeOf(limit)}`, 'limit for the sum'],
  })[mode];

function drawLimit(drawing: Drawing, step: CommitStep, length: Length, width: number): void {
  const { mode, limit, ram, swap } = step;
  const [x, bottom] = [LEFT + length(mode === 'never' ? limit : ram + swap), ROWS.refused + 36];
  // In pieces that pass between the rows' words.
  const pieces = [
    `M0,${ROWS.has - 3}v5`,
    `M0,${ROWS.has + BAR - 2}v9`,
    `M0,${ROWS.promised - 3}v5`,
    `M0,${ROWS.promised + BAR - 2}V${ROWS.refused + 2}`,
    `M0,${ROWS.refused + 26}V${bottom}`,
  ];
  if (mode !== 'always') drawing.path('limit', { x, y: 0 }, pieces.join(''), 'rule heavy alarmed');
  drawing.text('limit:rule', ruleOf(step), LEFT, bottom + 10, {
    look: 'strong tinted alarmed',
    room: width - LEFT,
  });
}

const extentOf = ({ ram, swap, limit, counters }: CommitStep): number =>
  Math.max(2 * (ram + swap), limit, counters.committed_pages * 1.1);

export function layOutCommit(
  step: CommitStep,
  metrics: Metrics,
  { beside }: Surroundings<CommitCapture>,
): Scene {
  const drawing = new Drawing();
  const width = Math.min(metrics.width, 620);
  const length = scaleLinear(
    [0, Math.max(extentOf(step), extentOf(beside?.snapshot ?? step))],
    [0, width - 2 * LEFT],
  );
  drawSupply(drawing, step, length);
  drawPromises(drawing, step, length, width);
  drawRefused(drawing, step, length, width - LEFT);
  drawLimit(drawing, step, length, width);
  return drawing.scene(width, ROWS.refused + 62);
}
