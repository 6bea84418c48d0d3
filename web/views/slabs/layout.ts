// A slab is one frame, drawn to scale as a bar of 4,096 bytes that is cut into slots.

import { bytes, count, number } from '../../../lib/text/index.ts';
import { type CacheId, PAGE_SIZE } from '../../../wasm/index.ts';
import { Drawing, described } from '../../stage/drawing.tsx';
import { isNarrow, type Metrics } from '../../stage/metrics.ts';
import type { Box, Scene } from '../../stage/scene.ts';
import type { Cache, Slab, SlabsStep } from './capture.ts';

const [MARGIN, HEIGHT, PAGE] = [6, 30, Number(PAGE_SIZE)];

export const OBJECTS: Record<CacheId, string> = {
  vma: 'VMA',
  anon_vma: 'anon_vma',
  anon_vma_chain: 'anon_vma_chain',
  anonmm: 'anonmm',
  pte_chain: 'pte_chain',
  other: 'reverse-map object',
};

export const stateOf = ({ inuse, slots }: Slab): string =>
  inuse === slots.length ? 'full' : 'partial';

function drawSlab(drawing: Drawing, cache: Cache, slab: Slab, box: Box): void {
  const [key, pitch] = [`slab:${slab.pfn}`, (box.width * cache.objectBytes) / PAGE];
  const used = `${slab.inuse} of ${cache.perFrame} slots in use`;
  drawing.box(key, box, {
    ...{ radius: 1, look: 'inked panel', layer: 'backdrop' },
    ...described(`Frame ${slab.pfn} is a ${stateOf(slab)} slab of ${OBJECTS[cache.id]}s: ${used}.`),
  });
  const gap = Math.min(1.5, pitch / 8);
  for (const [at, owner] of slab.slots.entries())
    drawing.box(
      `${key}:${at}`,
      { x: box.x + at * pitch + gap, y: box.y + 3, width: pitch - 2 * gap, height: box.height - 6 },
      {
        radius: 1,
        pid: cache.id === 'vma' && owner ? owner : undefined,
        look: owner ? `solid thin ${cache.id === 'vma' ? '' : 'muted'}` : 'empty thin',
      },
    );
}

function drawCache(
  drawing: Drawing,
  cache: Cache,
  top: number,
  width: number,
  narrow: boolean,
): number {
  const { id, objectBytes, perFrame, objects, frames, slabs } = cache;
  const [left, right, room] = [narrow ? MARGIN : 66, narrow ? MARGIN : 104, width - 2 * MARGIN];
  const [noun, key] = [OBJECTS[id], `cache:${id}`];
  drawing.text(
    key,
    [
      `The cache of ${noun}s: ${objectBytes} bytes each, so ${perFrame} fit in a frame`,
      `${noun}s: ${objectBytes} bytes each`,
    ],
    MARGIN,
    top + 9,
    { size: 13, look: 'strong', room },
  );
  const share = Math.round((100 * objects * objectBytes) / (frames * PAGE));
  const held = `${count(objects, noun)} in ${count(frames, 'frame')}`;
  drawing.text(
    `${key}:use`,
    frames
      ? [
          `${held}: ${bytes(objects * objectBytes)} of ${bytes(frames * PAGE)} is in use, or ${share}%`,
          `${held}: ${share}% in use`,
        ]
      : 'It has no frame yet.',
    MARGIN,
    top + 27,
    { room },
  );
  let y = top + 42;
  for (const slab of slabs) {
    const box = {
      x: left,
      y: narrow ? y + 14 : y,
      width: width - left - right,
      height: id === 'vma' ? HEIGHT : 20,
    };
    const line = narrow ? y + 5 : y + box.height / 2;
    drawSlab(drawing, cache, slab, box);
    drawing.text(`slab:${slab.pfn}:frame`, `frame ${slab.pfn}`, MARGIN, line, {
      size: 11,
      look: 'faint',
    });
    drawing.text(
      `slab:${slab.pfn}:state`,
      `${stateOf(slab)}: ${slab.inuse} of ${perFrame}`,
      narrow ? width - MARGIN : width - right + 8,
      line,
      { size: 11, anchor: narrow ? 'end' : 'start' },
    );
    y = box.y + box.height + 7;
  }
  if (frames === slabs.length) return y + 6;
  drawing.text(`${key}:more`, `and ${number(frames - slabs.length)} more`, left, y + 5, {
    size: 11,
    look: 'faint',
  });
  return y + 22;
}

function drawKey(drawing: Drawing, { owners }: SlabsStep, y: number, width: number): number {
  const kinds = [
    ...owners.map(({ pid, name }) => ({ pid, words: `${name}'s VMA` })),
    { pid: undefined, words: 'a free slot' },
  ];
  const pitch = Math.min(130, (width - MARGIN) / kinds.length);
  for (const [at, { pid, words }] of kinds.entries()) {
    const x = MARGIN + at * pitch;
    drawing.box(
      `key:${pid}`,
      { x, y: y - 7, width: 11, height: 14 },
      { pid, radius: 1, look: pid ? 'solid thin' : 'empty thin' },
    );
    drawing.text(`key:${pid}:name`, words, x + 16, y, {
      size: 11,
      look: 'faint',
      room: pitch - 20,
    });
  }
  return y + 12;
}

export function layOutSlabs(step: SlabsStep, metrics: Metrics): Scene {
  const [drawing, width] = [new Drawing(), Math.min(metrics.width, 680)];
  const end = step.caches.reduce((y, it) => drawCache(drawing, it, y, width, isNarrow(metrics)), 0);
  return drawing.scene(width, step.owners.length ? drawKey(drawing, step, end + 6, width) : end);
}
