// The benchmark lab, as a student meets it.
import type { Benchmark } from '../../lib/benchmark/index.ts';
import { jobOf, Meter } from '../../lib/benchmark/index.ts';
import { compile } from '../../lib/scenario/index.ts';
import { go, SENTENCE, watchMemory, when, withPage } from './browser.ts';
import { judged, type Section, seconds } from './figures.ts';
import { BENCHMARKS } from './workloads.ts';

const POINT = `document.querySelector('.lab-panel [role=slider]:not([aria-valuemax="0"])')`;
const FINISHED = `/Finished \\d+ run/.test(document.querySelector('main').textContent)`;

const within = (ms: number, goal: number): string => judged(seconds(ms), ms <= goal);

/** The link to the last point of the first design's curve, which is the furthest to run to. */
async function lastMoment(benchmark: Benchmark): Promise<string | undefined> {
  const [design] = benchmark.designs;
  if (!design) return undefined;
  const { overrides } = jobOf(benchmark, { size: 'quick', changed: {} }, design);
  const meter = await Meter.start(compile(benchmark.scenario, overrides));
  while (meter.advance());
  const points = meter.measurement.samples.filter(({ name }) => !name).length;
  return points > 0 ? `/benchmarks/${benchmark.id}?moment=${design.id}:${points}` : undefined;
}

export const quick: Section = {
  heads: ['Quick size', 'First point (goal 0.3)', 'All (goal 2)', 'Last moment (goal 0.5)'],
  async *rows() {
    for (const benchmark of BENCHMARKS) {
      const moment = await lastMoment(benchmark);
      yield withPage(async (page) => {
        await page.goto('#/benchmarks');
        await page.waitForLoadState('networkidle');
        const start = await go(page, `/benchmarks/${benchmark.id}`);
        const [first, all] = [await when(page, POINT), await when(page, FINISHED)];
        const asked = moment && (await go(page, moment));
        const jump = asked ? within((await when(page, SENTENCE)) - asked, 500) : 'none';
        return [benchmark.id, within(first - start, 300), within(all - start, 2000), jump];
      });
    }
  },
};

/** A run lasts from a request to a worker until its answer. */
const WATCH = `
  window.longest = { run: 0, task: 0 };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...args) {
    const since = performance.now();
    this.addEventListener('message', ({ data }) => {
      if (data.id === args[0].id) longest.run = Math.max(longest.run, performance.now() - since);
    });
    postMessage.apply(this, args);
  };
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longest.task = Math.max(longest.task, duration);
  }).observe({ type: 'longtask' });`;

export const published: Section = {
  heads: ['Published size', 'All', 'Longest run (goal 30)', 'Peak MiB (goal 2048)', 'Longest task'],
  async *rows() {
    for (const { id } of BENCHMARKS) {
      yield withPage(async (page) => {
        await page.addInitScript(WATCH);
        await page.goto('#/benchmarks');
        const peakMib = await watchMemory(page);
        const start = await go(page, `/benchmarks/${id}?size=published`);
        const all = (await when(page, FINISHED)) - start;
        const { run, task } = await page.evaluate<{ run: number; task: number }>('longest');
        const peak = peakMib();
        const memory = judged(peak.toFixed(0), peak < 2048);
        return [id, seconds(all), within(run, 30_000), memory, `${task.toFixed(0)} ms`];
      });
    }
  },
};
