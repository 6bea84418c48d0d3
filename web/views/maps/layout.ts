// Each address space as a map from low addresses to high, and as the text of /proc/PID/maps.

import { formatRights } from '../../../lib/scenario/index.ts';
import { PAGE_SIZE, VM_FLAG } from '../../../wasm/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Node, Scene } from '../../stage/scene.ts';
import { type Cell, captionNode, cellNode } from '../../stage/shapes.tsx';
import { textWidth } from '../../stage/text.ts';
import { isOmitted, type ShownProcess, type ShownVma, shown } from '../common/processes.ts';
import type { MapsStep } from './capture.ts';

const LINE = 16;

function size(bytes: number): string {
  const power = [4, 3, 2].find((it) => bytes >= 1024 ** it) ?? 1;
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${' KMGT'[power]}iB`;
}

/** As Linux writes it, less the device and inode. */
export function mapsLine({ start, end, flags, file, pgoff }: ShownVma): string {
  const digits = (value: bigint): string => value.toString(16).padStart(8, '0');
  const path = file || (flags & VM_FLAG.shared ? '/dev/zero (deleted)' : '');
  return `${digits(start)}-${digits(end)} ${formatRights(flags)} ${digits(path ? pgoff * PAGE_SIZE : 0n)} ${path}`.trimEnd();
}

/** Not to scale, or no VMA would be a pixel wide. */
function segments({ areas, pid }: ShownProcess): [key: string, cell: Cell][] {
  if (areas.length === 0)
    return [['hole', { lines: ['all free'], tone: 'off', tip: 'It has no VMAs.', small: true }]];
  return areas.flatMap((area, index): [string, Cell][] => {
    if (isOmitted(area))
      return [
        [
          `more:${index}`,
          { lines: [`${area.hidden} more`], tone: 'off', tip: 'VMAs that are not drawn.' },
        ],
      ];
    const before = areas[index - 1] ?? { end: 0n };
    const free = isOmitted(before) ? 0 : Number(area.start - before.end);
    const bytes = size(Number(area.end - area.start));
    const vma: [string, Cell] = [
      String(area.id),
      {
        lines: [area.name, bytes],
        tone: area.flags & VM_FLAG.write ? 'on' : 'pale',
        tip: mapsLine(area),
        pid,
        small: true,
      },
    ];
    const hole: Cell = {
      lines: ['free', size(free)],
      tone: 'off',
      tip: 'Addresses in no VMA. Not to scale.',
      small: true,
    };
    return free > 0 ? [[`hole:${area.id}`, hole], vma] : [vma];
  });
}

export function layOutMaps({ processes }: MapsStep, metrics: Metrics): Scene {
  const left = metrics.gutter;
  const lines = shown(processes).flatMap(({ areas }) => shown(areas).map(mapsLine));
  const widest = Math.max(
    0,
    ...shown(processes).map((it) => segments(it).length * 54),
    ...lines.map((it) => textWidth(it, 11) + 16),
  );
  const width = Math.max(metrics.compact ? 350 : 560, widest);
  const nodes: Node[] = [];
  let y = 6;
  for (const process of shown(processes)) {
    const { name, pid, rss, pss, areas } = process;
    const tip = `${GLOSSARY.RSS} ${GLOSSARY.PSS}`;
    const title = `${name}: RSS ${size(rss * 4096)}, PSS ${size(pss)}`;
    nodes.push(
      cellNode(`map:${pid}`, { lines: [title], tone: 'text', tip, pid }, left, y, width, LINE + 2),
    );
    const parts = segments(process);
    const pitch = Math.min(90, width / parts.length);
    nodes.push(
      ...parts.map(([key, cell], index) =>
        cellNode(`map:${pid}:${key}`, cell, left + index * pitch, y + 20, pitch - 3, 32),
      ),
    );
    if (y === 6)
      nodes.push(
        captionNode(
          ['Address', 'space'],
          'Map',
          'The VMAs from low addresses to high, and the lines of /proc/PID/maps.',
          y + 20,
          32,
          metrics,
        ),
      );
    y += 56;
    for (const vma of shown(areas)) {
      const cell: Cell = {
        lines: [mapsLine(vma)],
        tone: 'text',
        tip: 'Addresses, rights (p is private, s shared), offset in the file, and the file.',
      };
      nodes.push(cellNode(`maps:${vma.id}`, cell, left, y, width, LINE));
      y += LINE;
    }
    y += 6;
  }
  return { nodes, edges: [], width: left + width + 8, height: y };
}
