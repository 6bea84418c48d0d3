// Under heavy pressure nothing is lost, nothing breaks, and nothing hangs.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile, Simulator } from '../../lib/scenario/index.ts';
import { pressureScenarios, readsAgainstModel } from '../support/pressure.ts';
import { run } from '../support/run.ts';
import { SEED } from '../support/scenarios.ts';

const RUNS = 250;

test('every read gives what a plain model says', async () => {
  const seen = { values: 0, pswpin: 0, oom_kills: 0, allocstall: 0, kswapd_steal: 0, pgrotated: 0 };
  await fc.assert(
    fc.asyncProperty(pressureScenarios, async (scenario) => {
      const trial = await Simulator.start(compile(scenario.text));
      expect(trial.run(1_000_000), `a hang in\n${scenario.text}`).toBe(false);
      const { results, failures, counters } = await run(scenario.text);
      expect(failures).toEqual([]);
      for (const { line, values, wanted } of readsAgainstModel(scenario, results)) {
        expect(values, `line ${line} of\n${scenario.text}`).toEqual(wanted);
        seen.values += values.length;
      }
      for (const name of Object.keys(seen)) seen[name] += counters[name] ?? 0;
    }),
    { seed: SEED, numRuns: RUNS },
  );
  for (const [name, total] of Object.entries(seen)) expect(total, name).toBeGreaterThan(50);
}, 60_000);

test('the invariants hold between any two operations, and every run ends', async () => {
  await fc.assert(
    fc.asyncProperty(pressureScenarios, async ({ text }) => {
      const simulator = await Simulator.start(compile(text));
      let operations = 0;
      while (simulator.run(1) && ++operations < 1_000_000) {
        const broken = simulator.check();
        if (broken) expect.fail(`${broken}, after ${operations} operations of\n${text}`);
      }
      expect(operations, text).toBeLessThan(1_000_000);
    }),
    { seed: SEED + 1, numRuns: RUNS / 10 },
  );
}, 60_000);

test.each([
  ['no swap', 'set swap 0', 'write'],
  ['swap that fills', 'set swap 1M', 'write'],
  ['locked memory', 'set swap 64M', 'mlock'],
])('with %s, memory that cannot be freed ends in an OOM kill', async (_, swap, verb) => {
  const { results, oom_victims, processes } = await run(
    `set overcommit always\nset ram 2M\n${swap}\nspawn small\nsmall: mmap x 8p rw\nsmall: write x 5\nspawn hog\nhog: mmap x 8M rw\nhog: ${verb} x\nhog: exit\nsmall: read x[7]`,
  );
  expect(results.slice(-3)).toMatchObject([
    { status: 'ESRCH' },
    { status: 'ESRCH' },
    { values: [5] },
  ]);
  expect([oom_victims, Object.keys(processes)]).toEqual([[{ process: 'hog', line: 9 }], ['small']]);
});

test('page tables that cannot be freed end a fork bomb in OOM kills', async () => {
  const { counters, failures } = await run(
    'set ram 1M\nspawn p\np: mmap x 1p rw\np: write x\nrepeat 100 as i\np: fork c{i}\nend',
  );
  expect(failures).toEqual([]);
  expect(counters.oom_kills).toBeGreaterThan(40);
});

test('nobody is killed while swap can take the overflow', async () => {
  const { counters, failures } = await run(
    'set ram 2M\nspawn p\np: mmap x 16M rw\np: write x 9\np: read x\np: expect value x == 9',
  );
  expect([failures, counters.oom_kills]).toEqual([[], 0]);
  expect(counters.pswpin).toBeGreaterThan(3500);
});

test('with nobody to kill, the access fails and the process lives', async () => {
  const { results, counters } = await run(
    'set overcommit always\nset ram 1M\nset swap 0\nspawn p oom_disable\np: mmap x 2M rw\np: write x 3\np: read x[0]',
  );
  expect(results.slice(-2)).toMatchObject([{ status: 'ENOMEM' }, { values: [3] }]);
  expect([counters.oom_kills, counters.nr_free_pages]).toEqual([0, 0]);
});

test('a fault that needs two slab frames, and backs out of the first, does not loop for ever', async () => {
  // One of these sizes leaves just one frame above the watermark when the anon_vma is made.
  for (let frames = 6; frames < 14; frames++) {
    const text = `set ram ${frames}p\nset swap 0\nspawn p\np: mmap x 1p rw\np: write x`;
    expect((await Simulator.start(compile(text))).run(10_000), text).toBe(false);
  }
});
