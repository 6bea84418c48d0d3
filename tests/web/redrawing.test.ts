// What spares a step its work: shapes that are left alone, and snapshots that are fetched once.

import { expect, test, vi } from 'vitest';
import { cacheFor, SnapshotWindow } from '../../web/engine/cache.ts';
import { alike } from '../../web/stage/alike.ts';
import { Drawing } from '../../web/stage/drawing.tsx';
import { between, poseOf } from '../../web/stage/tween.ts';

const PLACE = { x: 0.1, y: 70.3, width: 33.3, height: 20 };
const box = (style = {}) =>
  new Drawing().box('a', PLACE, { lines: [{ says: ['long', 'l'] }], facts: () => ({}), ...style });

test('a shape is left alone only if nothing that is drawn has changed', () => {
  expect(alike(box(), box())).toBe(true);
  for (const change of [
    { lines: [{ says: ['long', 's'] }] },
    { lines: [{ says: ['long'] }] },
    { look: 'solid' },
    { facts: undefined },
  ]) {
    expect(alike(box(), box(change))).toBe(false);
    expect(alike(box(change), box())).toBe(false);
  }
  expect(alike(new Set([1]), new Set([2]))).toBe(false);
  const circle = () => {
    const vma = { pages: [] };
    vma.pages.push({ vma });
    return vma;
  };
  expect(alike(circle(), circle())).toBe(false);
});

test('a shape that stays is left alone while others move', () => {
  const pose = () => poseOf({ nodes: [box()], edges: [], width: 100, height: 100 }, 1);
  for (const t of [0.1, 0.3, 0.7])
    expect(alike(between(pose(), pose(), new Map(), t).nodes, pose().nodes, 9)).toBe(true);
});

const REQUEST = { views: ['memory'], columns: 8 };
const fakeRun = () => ({ snapshots: vi.fn(async (steps) => steps.map((step) => ({ step }))) });

test('what was fetched ahead is not asked for again, unless the request differs', async () => {
  const run = fakeRun();
  await cacheFor(run, REQUEST).fetch([1, 3]);
  const again = await cacheFor(run, { ...REQUEST }).fetch([1, 2, 3]);
  expect(again.map(({ step }) => step)).toEqual([1, 2, 3]);
  expect(run.snapshots.mock.calls.map(([steps]) => steps)).toEqual([[1, 3], [2]]);
  for (const change of [{ columns: 9 }, { views: ['walk'] }, { pin: { pid: 1 } }])
    expect(cacheFor(run, { ...REQUEST, ...change }).get(1)).toBeUndefined();
  expect(cacheFor(fakeRun(), REQUEST).get(1)).toBeUndefined();
});

test('two figures of one run each hear of their own snapshots', async () => {
  const [cache, stops] = [cacheFor(fakeRun(), REQUEST), Uint32Array.from(Array(200).keys())];
  const heard = [];
  await Promise.all(
    [0, 80, 160].map((at) =>
      new SnapshotWindow(cache).fetchAround(stops, at, () => heard.push(cache.get(at)?.step)),
    ),
  );
  expect(heard).toEqual([0, 80, 160]);
});
