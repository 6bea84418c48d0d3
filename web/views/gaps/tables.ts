// Free addresses: the holes, and what the search keeps to find them.

import { count, hex, number } from '../../../lib/text/index.ts';
import { pages } from '../../../lib/timeline/index.ts';
import type { Look } from '../../../wasm/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import type { TableSource } from '../../stage/picture.ts';
import { joined, type Row, row, type Table } from '../../ui/tables/table.ts';
import { rangesOf } from './address-line.ts';
import type { AreaNode, GapsCapture, ShownAreas } from './capture.ts';
import { branchKey, holeKey, spanKey } from './keys.ts';
import { skippedIn } from './tree.ts';

const SEARCH = 'The search for a gap';

const LOOKS: Record<Look, string> = {
  entered: 'entered',
  skipped: 'passed over',
  refused: 'its gap will not do',
  chosen: 'its gap is chosen',
};

const nameOf = ({ name, folded }: AreaNode): string => (folded ? count(folded, 'VMA') : name);

function searchTable(
  areas: ShownAreas,
  { snapshot: { event }, about }: TableSource<GapsCapture>,
): Table {
  const { process, vmas, base, topdown, tree, search, cachedHoleSize, taskSize } = areas;
  const rows: Row[] = [
    row(false, 'Process', `${process}, with ${count(vmas, 'VMA')}`),
    row(false, 'mmap_base', `${hex(base)}; searches go ${topdown ? 'down' : 'up'} from it`),
  ];
  if (!tree)
    rows.push(
      row(about('cache'), 'free_area_cache', hex(areas.freeAreaCache)),
      row(
        false,
        'cached_hole_size',
        cachedHoleSize > taskSize ? 'not known' : pages(cachedHoleSize),
      ),
    );
  if (search)
    rows.push(
      row(false, 'Wanted', pages(search.length)),
      row(false, 'Tried so far', count(search.steps, tree ? 'node' : 'VMA')),
    );
  if ('start' in event) {
    const free = event.kind === 'area_found' || (event.kind === 'area_hint' && event.taken);
    const range = `from ${hex(event.start)}: ${free ? 'free' : 'not all free'}`;
    rows.push(row(about('cursor'), 'The range being tried', range));
  }
  return { caption: SEARCH, heads: ['What', 'Now'], rows };
}

function lineTable(areas: ShownAreas, { about }: TableSource<GapsCapture>): Table {
  const rows = rangesOf(areas).map(({ is, start, end, area }) => {
    // The tree judges holes, and the linear search bumps into VMAs.
    const look = is === (areas.tree ? 'hole' : 'vma') && !area?.folded ? area?.look : undefined;
    const refusal = areas.tree ? 'will not do' : 'is in the way';
    return row(
      about((is === 'hole' ? holeKey : spanKey)(area?.id ?? 0)),
      is === 'hole' || !area ? 'gap' : nameOf(area),
      hex(start),
      number((end - start) / PAGE_SIZE),
      look === 'refused' ? refusal : look === 'chosen' ? 'is chosen' : 'none',
    );
  });
  return {
    caption: 'VMAs and gaps, from low to high',
    heads: ['Range', 'Starts at', 'Pages', 'Verdict'],
    rows,
  };
}

function treeTable({ nodes }: ShownAreas, { about }: TableSource<GapsCapture>): Table {
  const skipped = skippedIn(nodes);
  const placeOf = ({ parent, start }: AreaNode): string => {
    const above = nodes.find(({ id }) => id === parent);
    if (!above) return 'the root';
    return `${start < above.start ? 'left' : 'right'} child of ${above.name}`;
  };
  return {
    caption: 'The gap tree, from the root down',
    heads: ['Node', 'Place', 'Its own gap', 'Largest gap in its subtree', 'The search'],
    rows: nodes
      .filter(({ loose }) => !loose)
      .toSorted((a, b) => a.depth - b.depth)
      .map((it) =>
        row(
          about(branchKey(it.id)),
          nameOf(it),
          joined(', ', placeOf(it), !it.folded && (it.red ? 'red' : 'black')),
          it.folded ? 'not listed' : pages(it.gap),
          pages(it.largest),
          skipped.has(it.id) ? LOOKS.skipped : it.look ? LOOKS[it.look] : 'has not come here',
        ),
      ),
    empty: 'It is empty.',
  };
}

export function gapTables(subject: TableSource<GapsCapture>): Table[] {
  const { areas } = subject.snapshot;
  if (!areas) return [{ caption: SEARCH, heads: [], rows: [], empty: 'There is no process.' }];
  return [
    searchTable(areas, subject),
    ...(areas.tree ? [treeTable(areas, subject)] : []),
    lineTable(areas, subject),
  ];
}
