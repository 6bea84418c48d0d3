import { expect, test } from 'vitest';
import { eventAt } from '../../lib/timeline/index.ts';
import { pairOutlines } from '../../web/engine/pairing.ts';
import { everyStep, traced } from '../support/run.ts';
import { sampleScenarios } from '../support/scenarios.ts';

test('side by side, each run takes every one of its steps, and they end each line together', async () => {
  for (const text of sampleScenarios(30)) {
    const runs = [
      await traced(text),
      await traced(text.replace(/^set arch \S+/, 'set arch armv7')),
    ];
    const outlines = runs.map((it) => it.outline());
    const { outline, places } = pairOutlines(...outlines);
    for (const side of [0, 1]) {
      expect([...new Set(places[side])]).toEqual(everyStep(runs[side]));
      expect([...outline.commandEnds].map((step) => places[side][step])).toEqual([
        ...outlines[side].commandEnds,
      ]);
      // Whoever moves is doing what the joint step says, so a hidden view never hides the other's step.
      const moves = places[side].flatMap((own, step) =>
        own === places[side][step - 1] ? [] : [[own, step]],
      );
      expect(moves.map(([own]) => eventAt(outlines[side], own))).toEqual(
        moves.map(([, step]) => eventAt(outline, step)),
      );
    }
  }
});

test('past its limit, side by side stops at a whole line and says so', async () => {
  const outline = (await traced('spawn p\np: mmap h 200000p r\np: read h')).outline();
  const paired = pairOutlines(outline, outline).outline;
  expect([...paired.commandLines]).toEqual([0, 1, 2]);
  expect(paired.mistake.message).toContain('limited to 1,000,000 steps');
});

test("two designs' visits are taken together, though their events differ", async () => {
  const text = 'spawn p\np: mmap h 1p rw\np: write h\np: fork c\np: rmap h';
  const [left, right] = [await traced(text), await traced(`set rmap anonmm\n${text}`)].map((it) =>
    it.outline(),
  );
  const { outline, places } = pairOutlines(left, right);
  const visits = [...outline.kinds.keys()].filter((it) => eventAt(outline, it) === 'rmap_visit');
  expect(visits.map((it) => eventAt(right, places[1][it]))).toEqual(['rmap_probe', 'rmap_probe']);
});
