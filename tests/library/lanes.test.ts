// The lanes, against the clock's own columns and against schedules worked by hand.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile, Simulator } from '../../lib/scenario/index.ts';
import { eventAt, isWait, Timeline } from '../../lib/timeline/index.ts';
import { contendedScenarios } from '../support/contention.ts';
import { run } from '../support/run.ts';

const SCENARIOS = fc.sample(contendedScenarios, { seed: 7, numRuns: 40 });
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const total = (spans) => sum(spans.map(({ from, to }) => to - from));

async function outlineOf(text) {
  const timeline = await Timeline.start(compile(text));
  while (timeline.extend(64));
  return timeline.outline();
}

test('the columns sum to CPUs × elapsed, and the waits in the lanes to the counter', async () => {
  let waited = 0;
  for (const text of SCENARIOS) {
    const [{ time, counters }, { lanes }] = [await run(text), await outlineOf(text)];
    expect(sum(time.cpus.flatMap(Object.values))).toBe(time.cpus.length * time.elapsed);
    expect(lanes.cpus.map((spans) => total(spans.filter(isWait)))).toEqual(
      time.cpus.map(({ spin }) => spin),
    );
    expect(time.spin + total(lanes.sleeps)).toBe(counters.lock_wait_ns);
    waited += counters.lock_wait_ns;
  }
  expect(waited).toBeGreaterThan(0);
});

test('one CPU never spins', async () => {
  for (const text of SCENARIOS) expect((await run(text, { cpus: '1' })).time.spin).toBe(0);
});

test('no two CPUs hold one spinlock at the same time', async () => {
  let holds = 0;
  for (const text of SCENARIOS) {
    const simulator = await Simulator.start(compile(text));
    const cpus = new Map();
    const together = new Set();
    let clock = 0;
    simulator.watch({
      onLane(change) {
        if (!('cpu' in change)) return;
        const held = [...cpus.values()].filter((it) => it.mode === 'system' && it.lock);
        for (const { lock } of change.now > clock ? held : []) {
          holds++;
          if (held.filter((it) => it.lock === lock).length > 1) together.add(lock);
        }
        clock = change.now;
        cpus.set(change.cpu, change);
      },
    });
    const semaphores = new Set();
    while (simulator.run(1))
      for (const { serial, sleeps } of simulator.machine.locks('contended'))
        if (sleeps) semaphores.add(serial);
    expect(
      [...together].filter((serial) => !semaphores.has(serial)),
      text,
    ).toEqual([]);
  }
  expect(holds).toBeGreaterThan(1000);
});

test("a wait leads to the start of its holder's walk", async () => {
  const outline = await outlineOf(
    'set cpus 2\nset rmap anon_vma\nspawn p\np: mmap h 1p rw\np: write h\np: fork c\nparallel\np: rmap h\nc: rmap h\nend',
  );
  const waits = outline.lanes.cpus.flat().filter(isWait);
  // Two visits, at 120 ns each.
  expect(waits.map(({ name, holder, from, to }) => [name, holder, to - from])).toEqual([
    ['c', 'p', 240],
  ]);
  const [{ cause, step }] = waits;
  expect([eventAt(outline, cause), eventAt(outline, step), cause < step]).toEqual([
    'rmap_start',
    'rmap_start',
    true,
  ]);
});
