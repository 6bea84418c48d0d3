import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pool } from '../../web/pages/lab/pool.ts';

/** Each turn, every run grows by 1, and ends if that makes it whole. */
function play(jobs, limits) {
  const live = new Map();
  const log = { ended: [], starts: 0, widest: 0, heaviest: 0, finished: 0 };
  const work = {
    waitsFor: ({ after }, others) => others.some((it) => it === jobs[after]),
    start(job, reports) {
      log.starts++;
      live.set(job, { reports, bytes: 0 });
      return { abort: () => live.delete(job) };
    },
    finished: () => log.finished++,
  };
  new Pool(jobs, work, limits).fill();
  while (live.size > 0) {
    log.widest = Math.max(log.widest, live.size);
    for (const [job, run] of [...live]) {
      if (live.get(job) === run) run.reports.grown(++run.bytes);
      const total = [...live.values()].reduce((sum, { bytes }) => sum + bytes, 0);
      if (live.size > 1) log.heaviest = Math.max(log.heaviest, total);
      if (live.get(job) !== run || run.bytes < job.size) continue;
      live.delete(job);
      log.ended.push(jobs.indexOf(job));
      run.reports.done();
    }
  }
  return log;
}

const sized = (...sizes) => sizes.map((size) => ({ size }));

test('small runs use every core, and start once', () => {
  const log = play(sized(2, 2, 2, 2, 2, 2, 2, 2), { cores: 6, budget: 100 });
  expect(log).toMatchObject({ widest: 6, starts: 8, finished: 1 });
});

test('of two that outgrow the budget, the later starts again when the first has ended', () => {
  const log = play(sized(8, 8, 8), { cores: 2, budget: 10 });
  expect(log).toMatchObject({ ended: [0, 1, 2], starts: 4, heaviest: 10 });
});

test('a run waits for the one that may make it needless', () => {
  const jobs = [{ size: 5 }, { size: 1, after: 0 }, { size: 1 }];
  expect(play(jobs, { cores: 4, budget: 100 }).ended).toEqual([2, 0, 1]);
});

test('every run ends once, within the cores and the budget', () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { maxLength: 12 });
  const property = fc.property(sizes, fc.integer({ min: 1, max: 8 }), (each, cores) => {
    const log = play(sized(...each), { cores, budget: 25 });
    expect(log.ended.toSorted((a, b) => a - b)).toEqual([...each.keys()]);
    expect(log.widest).toBeLessThanOrEqual(cores);
    expect(log.heaviest).toBeLessThanOrEqual(25);
    expect(log.finished).toBe(1);
  });
  fc.assert(property, { seed: 12 });
});
