// The LRU lists in RAM. A page joins on the left, at the head, and is scanned on the right, at the tail.

import { count } from '../../../lib/text/index.ts';
import { VERDICT } from '../../../wasm/index.ts';
import { listName } from '../../narration/reclaim.ts';
import { type Drawing, described, leftOf, middleOf, rightOf } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import type { Box } from '../../stage/scene.ts';
import { moreNode } from '../../stage/shapes.tsx';
import { textWidth } from '../../stage/text.ts';
import { joined } from '../../ui/tables/table.ts';
import { homeOf } from '../common/disk.ts';
import { frameFacts } from '../common/facts.ts';
import { defined } from '../common/focus.ts';
import type { Evicted, ListedPage, ReclaimCapture, ReclaimStep, ShownList } from './capture.ts';
import { flagsOf, listedKey, rulingOf, stateOf, subjectOf } from './words.ts';

const [PAGE_HEIGHT, TRACK, LANE, PAD] = [52, 66, 30, 20];
const NAME_WIDTH = 66;

const TIPS: Record<ShownList['list'], string> = {
  active_file: 'Pages of files that were used more than once. A scan only ever deactivates these.',
  inactive_file: 'Pages of files on trial. One that reaches the tail unused is evicted.',
  active_anon:
    'Anonymous pages that were used again, and in Linux 2.6.31 new ones too. A scan only ever deactivates these.',
  inactive_anon: 'Anonymous pages on trial. One that reaches the tail unused goes to swap.',
  unevictable: 'Pages that mlock keeps in RAM. No scan comes here.',
};

function drawPage(drawing: Drawing, page: ListedPage, box: Box): void {
  const { name, pfn, value, pid, locked, seen } = page;
  const key = listedKey(page);
  const home = drawing.find(homeOf(page) ?? '');
  const [flag] = flagsOf(page).filter((it) => it !== 'dirty' || page.file);
  drawing.box(key, box, {
    radius: 2,
    pid,
    look: joined(
      ' ',
      pid === undefined && (seen.executable ? 'hue-3 pale' : 'inked'),
      locked && 'unfilled',
    ),
    lines: [
      { says: name, size: box.width < 64 ? 9.5 : 10.5, look: 'mono', y: 11 },
      { says: locked ? '' : String(value), size: 18, look: 'value', y: 27 },
      { says: [`frame ${pfn}`, `#${pfn}`], size: 9.5, look: 'faint', y: 44 },
    ],
    standsFor: keys.frame(pfn),
    // An evicted page sinks into its place on the disk.
    ...(home && { exit: { x: middleOf(home).x - middleOf(box).x, y: home.y - box.y } }),
    facts: () => frameFacts(page, []),
    related: () => defined([homeOf(page)]),
    ...described(`${name} in frame ${pfn}, on the ${listName(page.list)} list: ${stateOf(page)}`),
  });
  if (!flag) return;
  const width = Math.min(box.width, textWidth(flag, 9, 'bold') + 6);
  drawing.box(
    `${key}:flag`,
    { x: middleOf(box).x - width / 2, y: box.y - 9, width, height: 12 },
    {
      radius: 6,
      look: flag === 'code' ? 'hue-3 solid' : 'muted solid',
      lines: [{ says: flag, size: 9, look: 'strong' }],
    },
  );
}

/** As many as there is room for: the tail, where scans work, and the newest at the head. */
function inSight({ head, tail, size }: ShownList, room: number): (ListedPage | number)[] {
  const known = [...head, ...tail];
  if (size <= room && known.length === size) return known;
  const [first, last] = [known.slice(0, room > 6 ? 2 : 1), tail];
  const rest = last.slice(-Math.max(1, room - 1 - first.length));
  return [...first, size - first.length - rest.length, ...rest];
}

export const listLeftBy = ({ file }: Evicted): string => `inactive_${file ? 'file' : 'anon'}`;
export const vacatedKey = (list: string): string => `vacated:${list}`;

/** Where a page was until this step. Without it, the page that moves up would seem to be the one evicted. */
function drawVacated(drawing: Drawing, list: string, gone: readonly Evicted[], box: Box): void {
  const name = gone.length === 1 ? (gone[0]?.name ?? '') : count(gone.length, 'page');
  drawing.box(vacatedKey(list), box, {
    radius: 2,
    look: 'empty alarmed',
    lines: [
      { says: name, size: 9.5, look: 'mono', y: 11 },
      { says: gone.length === 1 ? 'was here' : 'were here', size: 10, y: 30 },
    ],
  });
}

function drawList(drawing: Drawing, shown: ShownList, track: Box, gone: Evicted[] = []): void {
  const { list, size } = shown;
  const [state = '', kind = ''] = listName(list).split(' ');
  drawing.box(`list:${list}`, track, {
    look: 'well',
    layer: 'outer',
    radius: 14,
    ...described(`The ${listName(list)} list has ${count(size, 'page')}. ${TIPS[list]}`),
  });
  const { y } = middleOf(track);
  drawing.text(`list:${list}:state`, state, track.x + 7, y - 7, {
    size: kind ? 12.5 : 10.5,
    look: 'strong',
  });
  drawing.text(`list:${list}:kind`, kind, track.x + 7, y + 8, { size: 10.5, look: 'faint' });
  const free = track.width - NAME_WIDTH - 6;
  const room = Math.floor(free / (free < 300 ? 58 : 62)) - Math.min(1, gone.length);
  const items = [...inSight(shown, Math.max(3, room)), ...(gone.length > 0 ? [gone] : [])];
  const pitch = Math.min(free < 420 ? 66 : 78, free / Math.max(1, items.length));
  for (const [place, item] of items.entries()) {
    const box = {
      x: track.x + track.width - 4 - (items.length - place) * pitch,
      y: track.y + 9,
      width: pitch - 5,
      height: PAGE_HEIGHT,
    };
    if (typeof item === 'number')
      drawing.add(moreNode({ key: `more:${list}`, hidden: item, noun: 'pages', ...box }));
    else if (Array.isArray(item)) drawVacated(drawing, list, item, box);
    else drawPage(drawing, item, box);
  }
}

/** The way between an active list and its inactive one, which a page has just taken or else usually takes. */
function drawCrossing(
  drawing: Drawing,
  kind: string,
  upper: Box,
  activating: boolean,
  quiet: boolean,
): void {
  const lower = { ...upper, y: upper.y + TRACK + LANE };
  const [from, to] = activating ? [lower, upper] : [upper, lower];
  const [start, end, y] = [rightOf(from), leftOf(to), upper.y + TRACK + LANE / 2];
  const points = [
    start,
    { x: start.x + 8, y: start.y },
    { x: start.x + 8, y },
    { x: end.x - 14, y },
    { x: end.x - 14, y: end.y },
    end,
  ];
  drawing.arrow(`crossing:${kind}:${activating}`, points, { look: activating ? 'spared' : '' });
  if (!quiet)
    drawing.text(
      `crossing:${kind}:word`,
      activating ? 'activate' : 'deactivate',
      middleOf(upper).x,
      y - 7,
      { size: 10.5, look: 'faint', anchor: 'middle' },
    );
}

interface Grid {
  /** The two kinds lie side by side. */
  readonly abreast: boolean;
  readonly kinds: readonly string[];
  readonly height: number;
}

export function gridOf({ lists }: ReclaimCapture, width: number): Grid {
  const used = ['anon', 'file'].filter((kind) => lists.some(({ list }) => list.endsWith(kind)));
  const abreast = width >= (used.length > 1 ? 590 : 620);
  const kinds = abreast || used.length === 0 ? ['anon', 'file'] : used;
  const rows =
    (abreast ? 2 : 2 * kinds.length) + Number(lists.some(({ list }) => list === 'unevictable'));
  return { abreast, kinds, height: PAD + rows * (TRACK + LANE) - LANE + 8 };
}

export function drawLists(
  drawing: Drawing,
  step: ReclaimStep,
  { x, y, width }: Omit<Box, 'height'>,
): void {
  const { abreast, kinds, height } = gridOf(step, width);
  const { event, lists } = step;
  drawing.box('ram', { x, y, width, height }, { look: 'panel', layer: 'backdrop', radius: 10 });
  const find = (name: string): ShownList | undefined => lists.find(({ list }) => list === name);
  const activating =
    event.kind === 'page_promoted' ||
    (event.kind === 'scan_verdict' && VERDICT[event.verdict] >= VERDICT.activate);
  const unused = kinds.filter((kind) => !find(`active_${kind}`));
  // A kind of page that the run never has gets only the room for its name.
  const share = (kind: string): number =>
    !abreast ? width : unused.length !== 1 ? width / 2 : unused[0] === kind ? 130 : width - 130;
  let [left, top] = [x, y + PAD];
  for (const kind of kinds) {
    const track = { x: left + 20, y: top, width: share(kind) - 34, height: TRACK };
    for (const [row, list] of (
      [`active_${kind}`, `inactive_${kind}`] as ShownList['list'][]
    ).entries())
      drawList(
        drawing,
        find(list) ?? { list, size: 0, head: [], tail: [] },
        {
          ...track,
          y: top + row * (TRACK + LANE),
        },
        step.evicted.filter((it) => listLeftBy(it) === list),
      );
    if (!unused.includes(kind)) {
      const own = subjectOf(step)?.list.endsWith(kind) ?? false;
      drawCrossing(drawing, kind, track, own && activating, own && rulingOf(event) !== undefined);
      if (top === y + PAD) drawEnds(drawing, kind, track);
    }
    if (abreast) left += share(kind);
    else top += 2 * (TRACK + LANE);
  }
  const locked = find('unevictable');
  if (locked)
    drawList(drawing, locked, {
      x: x + 20,
      y: y + height - 8 - TRACK,
      width: width - 34,
      height: TRACK,
    });
}

function drawEnds(drawing: Drawing, kind: string, { x, y, width }: Box): void {
  const style = { size: 10.5, look: 'faint' };
  drawing.text(`head:${kind}`, 'head', x + 6, y - 10, {
    ...style,
    tip: 'Pages join a list at its head.',
  });
  const key = ['each card: a page, its contents, its frame', ''];
  drawing.text(`key:${kind}`, key, x + 50, y - 10, { ...style, room: width - 90 });
  drawing.text(`tail:${kind}`, 'tail', x + width - 8, y - 10, {
    ...style,
    anchor: 'end',
    tip: 'Scans take pages from the tail.',
  });
}
