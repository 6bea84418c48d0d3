// The map of all frames: how many there are of each kind, and where they lie.

import { count, number } from '../../../lib/text/index.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import type { FramesCapture } from './capture.ts';
import { CLASSES, countClasses } from './classes.ts';

const MAX_RUNS = 24;

/** The first frame of each run of one kind. */
function runStarts(map: Uint8Array): number[] {
  const starts: number[] = [];
  for (let pfn = 0; pfn < map.length; pfn++) if (map[pfn] !== map[pfn - 1]) starts.push(pfn);
  return starts;
}

export function frameMapTables({ snapshot }: TableSource<FramesCapture>): Table[] {
  const { event, waiting, frameMap = new Uint8Array() } = snapshot;
  const pfn = 'frame' in event && !waiting ? event.frame.pfn : -1;
  const counts = countClasses(frameMap);
  const starts = runStarts(frameMap);
  const current = starts.findLastIndex((start) => start <= pfn);
  const first = Math.max(0, current - (current % MAX_RUNS));
  const empty = 'They are being counted.';
  return [
    {
      caption: 'All frames, by kind',
      heads: ['Kind', 'Frames', 'Share of RAM'],
      rows: CLASSES.flatMap(({ name }, index) => {
        const frames = counts[index] ?? 0;
        const share = `${((100 * frames) / frameMap.length).toFixed(1)}%`;
        return frames > 0 ? [row(frameMap[pfn] === index, name, number(frames), share)] : [];
      }),
      empty,
    },
    {
      caption: 'All frames, in order',
      heads: ['Frames', 'Kind'],
      rows: starts.slice(first, first + MAX_RUNS).map((start, index) => {
        const last = (starts[first + index + 1] ?? frameMap.length) - 1;
        return row(
          first + index === current,
          start === last ? number(start) : `${number(start)} to ${number(last)}`,
          CLASSES[frameMap[start] ?? 0]?.name ?? '',
        );
      }),
      empty,
      note:
        starts.length > MAX_RUNS
          ? `RAM has ${count(starts.length, 'stretch', 'stretches')} of one kind. These are the ones around the step's frame, or else the first.`
          : undefined,
    },
  ];
}
