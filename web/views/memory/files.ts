// Under the frames: the disk, and what ties each frame of the page cache to its place there.

import type { FrameRecord } from '../../../wasm/index.ts';
import { Drawing, middleOf, topOf } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Scene } from '../../stage/scene.ts';
import { captionNode } from '../../stage/shapes.tsx';
import { homeOf } from '../common/disk.ts';
import { DISK_HEIGHT, drawDisk, drawTransfer } from '../common/disk-drawing.ts';
import { frameOf, pagesOf } from '../common/processes.ts';
import type { MemoryStep } from './capture.ts';
import { HEIGHT } from './rows.ts';

const LANE = 58;

/** What a frame is to a file, in the two lines under it. */
function kinOf(frame: FrameRecord, step: MemoryStep): string[] | undefined {
  if (frame.free) return undefined;
  if (frame.file)
    return [frame.dirty ? 'cache, dirty' : 'page cache', `${frame.file}[${frame.index}]`];
  const copy = pagesOf(step).find((page) => frameOf(page) === frame.pfn && page.vma.file);
  return copy && ['private', 'copy'];
}

/** `top` is where the rows above it end. Without `tied`, something lies in between. */
export function layOutFiles(
  step: MemoryStep,
  above: Scene,
  metrics: Metrics,
  top: number,
  tied: boolean,
): Scene {
  const drawing = new Drawing();
  const y = top + (tied ? LANE : 8);
  const [x, width] = [metrics.gutter, above.width - metrics.gutter - HEIGHT.margin];
  drawDisk(drawing, step.disk, { x, y, width });
  drawing.add(
    captionNode(
      ['Disk'],
      'Disk',
      'Files, and swap. It keeps what RAM lets go.',
      y,
      DISK_HEIGHT,
      metrics,
    ),
  );
  for (const frame of tied ? step.frames : []) {
    const node = above.nodes.find(({ key }) => key === keys.frame(frame.pfn));
    const [home, kin] = [drawing.find(homeOf(frame) ?? ''), kinOf(frame, step)];
    if (!node) continue;
    const foot = { x: middleOf(node).x, y: top + (kin ? 28 : -10) };
    for (const [line, says] of (kin ?? []).entries())
      drawing.text(
        `kin:${frame.pfn}:${line}`,
        [says, says.replace(/page |cache, /, '')],
        foot.x,
        top + 8 + line * 12,
        {
          size: 10.5,
          look: says.endsWith(', dirty')
            ? 'strong tinted alarmed'
            : line && frame.file
              ? 'mono'
              : 'faint',
          anchor: 'middle',
          room: node.width + 2,
        },
      );
    if (frame.locked || frame.writeback)
      drawTransfer(drawing, frame, { ...node, height: foot.y - node.y }, y - 15, true);
    else if (home && !frame.free)
      drawing.arrow(`caches:${frame.pfn}`, [foot, topOf(home)], {
        curve: 'down',
        look: 'dashed',
        headless: true,
        from: node.key,
        to: home.key,
      });
  }
  return {
    width: above.width,
    height: y + DISK_HEIGHT + HEIGHT.margin,
    nodes: [...above.nodes, ...drawing.nodes],
    edges: [...above.edges, ...drawing.edges],
  };
}
