import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile, coreSettings, Simulator } from '../../lib/scenario/index.ts';
import { processReports } from '../../lib/scenario/report.ts';
import { CoreCrash, OPCODE } from '../../wasm/index.ts';
import { contendedScenarios, stoppingScenarios } from '../support/contention.ts';
import { pressureScenarios } from '../support/pressure.ts';
import { everyStep, traced } from '../support/run.ts';
import { SEED, sampleScenarios, scenarios } from '../support/scenarios.ts';

const FORK = 'spawn p\np: mmap h 2p rw\np: write h 7\np: fork c\nc: write h[1] 42';

/** Everything that can be seen of the machine. */
function photograph(step, machine) {
  const summary = machine.summary();
  const frames = Array.from({ length: summary.firstUnused }, (_, pfn) => machine.frame(pfn));
  const rest = [
    machine.command(),
    machine.tasks(),
    machine.tlb(),
    machine.time(),
    processReports(machine),
  ];
  return JSON.stringify([step, summary, machine.counters(), frames, rest], (_, it) =>
    typeof it === 'bigint' ? `${it}` : it,
  );
}

const KINDS = [
  ['one task at a time', scenarios, 40],
  ['tasks stopped in mid-call', stoppingScenarios, 8],
];

test.each(KINDS)(
  'with %s, seeking gives the state that stepping does',
  async (_, texts, numRuns) => {
    const limits = fc.record({
      checkpointSpacing: fc.integer({ min: 1, max: 60 }),
      checkpointBytes: fc.constantFrom(0, 200_000, 2 ** 28),
    });
    const seeks = fc.array(fc.uniqueArray(fc.nat(), { maxLength: 4 }), {
      minLength: 10,
      maxLength: 20,
    });
    await fc.assert(
      fc.asyncProperty(texts, limits, seeks, async (text, limits, seeks) => {
        const stepped = [];
        const simulator = await Simulator.start(compile(text));
        simulator.watch({
          onEvent: () => stepped.push(photograph(simulator.step(), simulator.machine)),
        });
        simulator.runToEnd();

        const timeline = await traced(text, limits);
        stepped.length = stepped.findLastIndex((it) => it.includes('command_end')) + 1;
        expect(timeline.length).toBe(stepped.length);
        for (const seek of seeks) {
          const steps = [...new Set(seek.map((it) => it % stepped.length))].sort((a, b) => a - b);
          expect(timeline.capture(steps, photograph)).toEqual(steps.map((step) => stepped[step]));
        }
      }),
      { seed: SEED, numRuns },
    );
  },
);

/** With `listen`, the run is traced. */
async function finalState(text, listen) {
  const simulator = await Simulator.start(compile(text));
  if (listen) simulator.watch(listen(simulator));
  simulator.runToEnd();
  return [photograph(undefined, simulator.machine), simulator.stateBytes];
}

test.each(KINDS)('with %s, tracing and inspecting change nothing', async (_, texts, numRuns) => {
  const inspect = (simulator) => ({
    onEvent: () => photograph(simulator.step(), simulator.machine),
    onResult: () => expect(simulator.check()).toBeUndefined(),
  });
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      expect(await finalState(text, inspect)).toEqual(await finalState(text));
    }),
    { seed: SEED, numRuns },
  );
});

const FAMILY = 'spawn p\np: mmap h 64p rw\np: write h[0:32] 7\np: fork c';
/** Plain writes for which core/mm/quick_fault.c gives up, and which random programs seldom have. */
const NO_QUICK_FAULT = {
  'a race': `set cpus 2\n${FAMILY}\nparallel schedule 0 1 1 0 0 1 0 1 1 1 0\np: write h[0:3] 1\nc: write h[0:3] 2\nend`,
  'a huge page':
    'set thp always\nspawn p\np: mmap h 8M rw\np: write h 7\np: fork c\nc: write h[600:604]\np: write h[1100:1104]',
  'a page in the swap cache': `${FAMILY}\nreclaim all\np: read h\nc: read h\nc: write h\np: write h`,
  'a tracer that holds mmap_sem': `set cpus 2\n${FAMILY}\nreclaim all\nspawn t\nparallel\nt: ptrace p h\np: sleep 20us\np: write h[32:64]\nend`,
};

test.each(Object.entries(NO_QUICK_FAULT))('with %s, tracing changes nothing', async (_, text) => {
  expect(await finalState(text)).toEqual(await finalState(text, () => ({ onEvent() {} })));
});

test('a step inside an operation shows the state at that moment', async () => {
  const timeline = await traced(FORK);
  const moments = timeline.capture(everyStep(timeline), ({ event, stack }, machine) => ({
    kind: event.kind,
    stack: stack.map((call) => call.function),
    writable: machine
      .tasks()
      .map(({ pid }) => machine.entries(pid, 0n, 2n ** 47n).map((it) => it.writable)),
    copy: event.kind === 'page_copied' && machine.frame(event.frame.pfn),
  }));
  const forking = moments.filter(({ kind }) => kind === 'pte_wrprotect' || kind === 'pte_copy');
  expect(forking.map(({ writable }) => writable)).toEqual([
    [[false, true], []],
    [[false, true], [false]],
    [[false, false], [false]],
    [
      [false, false],
      [false, false],
    ],
  ]);
  const copied = moments.find(({ copy }) => copy);
  expect(copied.copy).toMatchObject({ value: 7, mapcount: 0 });
  expect(copied.stack.slice(-4)).toEqual([
    'handle_pte_fault',
    'do_wp_page',
    'wp_page_copy',
    'copy_user_page',
  ]);
});

test('an exception in a capture leaves the timeline usable', async () => {
  const timeline = await traced(FORK);
  const before = timeline.capture([30], photograph);
  const broken = () => {
    throw new Error('a bug in a view');
  };
  expect(() => timeline.capture([20], broken)).toThrow('a bug in a view');
  expect(timeline.capture([30], photograph)).toEqual(before);
});

test('a mistake keeps the steps before it', async () => {
  const outline = (await traced(`${FORK}\nc: exit\nc: read h`)).outline();
  expect(outline.mistake.place.line).toBe(7);
  expect([...outline.commandLines]).toEqual([0, 1, 2, 3, 4, 5, 6]);
});

test('a run past the limit on steps ends at a whole command, and says so', async () => {
  const timeline = await traced('spawn p\np: mmap h 1p rw\nrepeat 1000000000\np: read h\nend', {
    maxSteps: 100,
  });
  expect(timeline.outline().mistake.message).toContain('limited to 100 steps');
  expect(timeline.capture([timeline.length - 1], ({ event }) => event.kind)).toEqual([
    'command_end',
  ]);
});

test('a trap names its place, and that core refuses further work', async () => {
  const simulator = await Simulator.start({
    ...compile(''),
    words: BigInt64Array.of(BigInt(OPCODE.add)),
  });
  expect(() => simulator.runToEnd()).toThrow(/interpreter\.h:\d+: BUG_ON/);
  expect(() => simulator.machine.tasks()).toThrow(CoreCrash);
});

const PRESSURE = fc.sample(pressureScenarios, { seed: SEED, numRuns: 4 }).map(({ text }) => text);

/** Natively a task keeps its own stack, so these also show any function that Asyncify has missed. */
const CONTENDED = [
  ...fc.sample(contendedScenarios, { seed: SEED, numRuns: 6 }),
  ...fc.sample(stoppingScenarios, { seed: SEED, numRuns: 15 }),
];

test.each([...sampleScenarios(25), ...PRESSURE, ...CONTENDED].map((text, index) => [index, text]))(
  'scenario %i takes the same steps natively, under the sanitizers',
  async (_, text) => {
    const program = compile(text);
    const input = BigInt64Array.from([...coreSettings(program.settings), ...program.words]);
    const output = execFileSync('build/core-tests', ['replay'], { input, encoding: 'utf8' });
    const [kinds, counters] = output.split('\n').map((line) => line.trim().split(' ').map(Number));

    const simulator = await Simulator.start(program);
    const events = [];
    simulator.watch({ onEvent: (kind) => events.push(kind) });
    simulator.runToEnd();
    const [{ now }, wanted] = [simulator.machine.summary(), simulator.machine.counters()];
    expect(kinds).toEqual(events);
    expect(counters).toEqual([...Object.values(wanted), now]);
  },
  30_000,
);
