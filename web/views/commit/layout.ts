// Three lengths on one scale: the memory that there is, all that was promised, and a request that was refused.
import { scaleLinear } from 'd3-scale';
import { count } from '../../../lib/text/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { Drawing, described } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import { type Metrics, modestWidth } from '../../stage/metrics.ts';
import type { Surroundings } from '../../stage/picture.ts';
import type { Box, Scene } from '../../stage/scene.ts';
import type { CommitCapture, CommitStep } from './capture.ts';

const [LEFT, BAR] = [4, 40];
const ROWS = { has: 22, promised: 96, rule: 196 };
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
  drawing.text('promised', `Promised: ${sizeOf(counters.committed_pages)}`, LEFT, y - 14, {
    size: 13,
    look: 'strong',
    tip: GLOSSARY.overcommit,
  });
  if (counters.oom_kills > 0)
    drawing.text(
      'killed',
      `${count(counters.oom_kills, 'process', 'processes')} killed for memory`,
      width - LEFT,
      y - 14,
      {
        size: 13,
        look: 'title alarmed',
        anchor: 'end',
      },
    );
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
  const [has, all] = [step.ram + step.swap, counters.committed_pages];
  const edge = LEFT + length(has);
  if (promises.length > 0)
    drawing.text(
      'promise:key',
      ['solid: pages that are in use', 'solid: in use', ''],
      LEFT,
      y + BAR + 16,
      { size: 11, look: 'faint', room: edge - LEFT - 8 },
    );
  if (all <= has) return;
  drawing.path(
    'excess',
    { x: edge, y: y + BAR + 6 },
    `M0,0v5h${length(all - has)}v-5`,
    'rule alarmed',
  );
  drawing.text(
    'excess:words',
    [`${sizeOf(all - has)} more than it has`, `${sizeOf(all - has)} over`, ''],
    edge,
    y + BAR + 20,
    {
      size: 11,
      look: 'strong tinted alarmed',
      room: width - edge,
    },
  );
}

export const ruleOf = ({ mode, limit, ram, swap }: CommitCapture): string[] =>
  ({
    heuristic: [`Rule: each request alone must fit in ${sizeOf(ram + swap)}`],
    always: ['Rule: nothing is refused'],
    never: [`Rule: all promises together must fit in ${sizeOf(limit)}`],
  })[mode];

/** The rule as a box that things must fit in: the sum of all promises, or else one request. */
function drawRule(drawing: Drawing, step: CommitStep, length: Length, width: number): void {
  const { mode, limit, ram, swap, counters, refused } = step;
  const y = ROWS.rule;
  drawing.text('rule', ruleOf(step), LEFT, y - 14, {
    size: 13,
    look: 'strong',
    room: width - LEFT,
  });
  if (mode === 'always') return;
  const [most, taken] = mode === 'never' ? [limit, counters.committed_pages] : [ram + swap, 0];
  drawing.box(
    'rule:room',
    { x: LEFT, y, width: length(most), height: BAR },
    {
      look: 'inked unfilled',
      layer: 'outer',
      radius: 2,
      lines: [
        mode === 'heuristic' &&
          !refused && { says: 'room for one request', size: 11, look: 'faint' },
      ],
    },
  );
  drawing.path(
    'rule:end',
    { x: LEFT + length(most), y: y - 4 },
    `M0,0v10m0,${BAR - 12}v10`,
    'rule heavy inked',
  );
  if (!refused)
    drawing.text('rule:limit', ['limit', ''], LEFT + length(most) + 7, y + BAR / 2, {
      size: 11,
      look: 'faint',
      room: width - length(most) - 12,
    });
  const inside = (from: number, pages: number): Box => {
    const x = LEFT + length(from);
    return { x, y: y + 6, width: Math.min(length(pages), width - LEFT - x), height: BAR - 12 };
  };
  if (taken > 0)
    drawing.box('rule:taken', inside(0, taken), {
      radius: 2,
      look: 'muted pale',
      lines: [{ says: ['promised', ''], size: 11 }],
    });
  if (!refused) return;
  const [box, size] = [inside(taken, refused.pages), sizeOf(refused.pages)];
  const asks = `${refused.name} asks for ${size}`;
  drawing.box('refused', box, {
    radius: 2,
    look: 'alarmed pale',
    lines: [
      {
        says: [
          ...(box.width < length(refused.pages) ? [`${asks}: too long to draw`] : []),
          asks,
          size,
          '',
        ],
        look: 'strong',
      },
    ],
    ...described(`${refused.name} asked for ${size} more, and was refused.`),
  });
  drawing.text('refused:verdict', 'It does not fit: ENOMEM', LEFT, y + BAR + 13, {
    size: 13,
    look: 'title alarmed',
  });
}

const extentOf = ({ ram, swap, limit, counters }: CommitStep): number =>
  Math.max(1.6 * (ram + swap), limit, counters.committed_pages * 1.1);

export function layOutCommit(
  step: CommitStep,
  metrics: Metrics,
  { beside }: Surroundings<CommitCapture>,
): Scene {
  const drawing = new Drawing();
  const width = modestWidth(metrics);
  const length = scaleLinear(
    [0, Math.max(extentOf(step), extentOf(beside?.snapshot ?? step))],
    [0, width - 2 * LEFT],
  );
  drawSupply(drawing, step, length);
  drawPromises(drawing, step, length, width);
  drawRule(drawing, step, length, width);
  return drawing.scene(width, ROWS.rule + BAR + 26);
}
