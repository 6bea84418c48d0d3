// Each process as a row of its pages. Under a page lies what it adds to each measure of memory.

import { group, max } from 'd3-array';
import { bytes, count } from '../../../lib/text/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { Drawing, described } from '../../stage/drawing.tsx';
import { isNarrow, type Metrics } from '../../stage/metrics.ts';
import type { Box, Scene } from '../../stage/scene.ts';
import type { Page, UsageStep, User } from './capture.ts';

const SIZE = Number(PAGE_SIZE);
const [NAMES, TOTALS, ROW] = [34, 62, 14];

/** The part of a page that each counts, and the core's own total. */
export const MEASURES = {
  VSZ: { share: () => 1, total: ({ vsz }) => vsz },
  RSS: { share: ({ mapcount }) => Math.min(1, mapcount), total: ({ rss }) => rss * SIZE },
  PSS: { share: ({ mapcount }) => mapcount && 1 / mapcount, total: ({ pss }) => pss },
  USS: { share: ({ mapcount }) => Number(mapcount === 1), total: ({ uss }) => uss },
} satisfies Record<string, { share(page: Page): number; total(user: User): number }>;

export const cellKey = (pid: number, address: bigint): string => `cell:${pid}:${address}`;
export const wordsFor = ({ is, mapcount }: Page): string =>
  mapcount > 1 ? `in RAM, in a frame that ${mapcount} PTEs share` : is;

function drawCell(drawing: Drawing, { pid }: User, page: Page, box: Box, measured: boolean): void {
  const { is, mapcount } = page;
  const says = {
    'in RAM':
      mapcount > 1
        ? [`shared by ${mapcount}`, `by ${mapcount}`, `÷${mapcount}`]
        : measured
          ? ['own']
          : ['RAM'],
    'in swap': ['swap'],
    'the zero page': ['zeros', '0'],
    'not mapped': ['no frame', '–'],
  }[is];
  const look = {
    'in RAM': mapcount > 1 ? 'pale' : 'solid',
    'in swap': 'alarmed unfilled',
    'the zero page': 'empty',
    'not mapped': 'empty',
  }[is];
  drawing.box(cellKey(pid, page.address), box, {
    ...(is === 'in RAM' && { pid }),
    look,
    radius: 3,
    lines: [{ says: [...says, ''], size: 10 }],
    ...described(`${page.name}: ${wordsFor(page)}`),
  });
}

function drawMeasures(drawing: Drawing, user: User, y: number, pitch: number, width: number): void {
  for (const [at, [name, { share, total }]] of Object.entries(MEASURES).entries()) {
    const [key, middle] = [`${name}:${user.pid}`, y + at * ROW + ROW / 2];
    drawing.text(key, name, 2, middle, {
      size: 11,
      look: 'strong',
      tip: GLOSSARY[name as keyof typeof MEASURES],
    });
    for (const [place, page] of user.pages.entries()) {
      const box = {
        x: NAMES + place * pitch,
        y: middle - 4,
        width: Math.max(1, pitch - 3) * share(page),
        height: 8,
      };
      if (box.width > 0)
        drawing.box(`${key}:${page.address}`, box, {
          pid: user.pid,
          look: 'solid bare',
          radius: 1,
        });
    }
    const size = bytes(total(user));
    drawing.text(`${key}:total`, size, width - 2, middle, {
      size: 12,
      look: 'strong',
      anchor: 'end',
      spoken: `${user.name}'s ${name} is ${size}`,
    });
  }
}

/** Returns where it ends. */
function drawMeasured(
  drawing: Drawing,
  user: User,
  y: number,
  pitch: number,
  width: number,
): number {
  for (const [vma, pages] of group(user.pages, (it) => it.vma)) {
    const x = NAMES + user.pages.indexOf(pages[0] as Page) * pitch;
    const room = pages.length * pitch - 3;
    drawing.text(`vma:${user.pid}:${vma}`, [vma, ''], x, y + 6, {
      size: 10.5,
      look: 'mono faint',
      room,
    });
  }
  for (const [place, page] of user.pages.entries())
    drawCell(
      drawing,
      user,
      page,
      { x: NAMES + place * pitch, y: y + 14, width: Math.max(1, pitch - 3), height: 24 },
      true,
    );
  drawMeasures(drawing, user, y + 42, pitch, width);
  return y + 42 + 4 * ROW + 6;
}

function drawGrid(drawing: Drawing, user: User, y: number, width: number): number {
  const columns = width < 470 ? 16 : Math.min(32, Math.max(16, user.pages.length));
  const pitch = (width - 4) / columns;
  const tall = Math.min(pitch, 28);
  for (const [place, page] of user.pages.entries()) {
    const at = { x: 2 + (place % columns) * pitch, y: y + 2 + Math.floor(place / columns) * tall };
    drawCell(drawing, user, page, { ...at, width: pitch - 3, height: tall - 3 }, false);
  }
  return y + 8 + Math.ceil(user.pages.length / columns) * tall;
}

function tallyOf({ pages, vsz }: User): string {
  const having = (is: Page['is']): number => pages.filter((it) => it.is === is).length;
  const first = vsz > pages.length * SIZE ? `of its first ${pages.length} pages, ` : '';
  return `${first}${count(having('in RAM'), 'page')} in RAM${having('in swap') ? `, ${having('in swap')} in swap` : ''}`;
}

export function layOutUsage({ users, others, views }: UsageStep, metrics: Metrics): Scene {
  const drawing = new Drawing();
  const measured = views.includes('usage');
  const longest = max(users, ({ pages }) => pages.length) ?? 1;
  const wanted = measured ? Math.max(400, NAMES + TOTALS + longest * 68) : 700;
  const width = isNarrow(metrics) ? metrics.width : Math.min(metrics.width, wanted, 700);
  const pitch = Math.min(68, (width - NAMES - TOTALS) / Math.max(1, longest));
  let y = 0;
  for (const user of users) {
    const name = drawing.text(`user:${user.pid}`, user.name, 2, y + 10, {
      size: 15,
      look: 'title',
      pid: user.pid,
      room: width / 3,
    });
    drawing.text(`user:${user.pid}:tally`, tallyOf(user), name.width + 12, y + 11, {
      size: 11.5,
      look: 'faint',
      room: width - name.width - 14,
    });
    y = measured
      ? drawMeasured(drawing, user, y + 21, pitch, width)
      : drawGrid(drawing, user, y + 22, width);
  }
  const more = others > 0 ? `Not drawn: ${count(others, 'more process', 'more processes')}. ` : '';
  const key = measured
    ? 'Each box is a page of 4 KiB. Under it: how much of it counts.'
    : 'Each box is a page. Solid: in RAM. Red and dashed: in swap.';
  drawing.text(
    'usage:key',
    users.length > 0 ? [more + key, more || key] : 'There is no process yet.',
    2,
    y + 6,
    { size: 11, look: 'faint', room: width - 4 },
  );
  return drawing.scene(width, y + 22);
}
