// Races that a schedule decides, and what must hold in every order.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkLesson } from '../../lib/check/index.ts';
import { tryEveryOrder } from '../../lib/check/races.ts';
import { parseLesson } from '../../lib/lesson/index.ts';
import { compile, Simulator } from '../../lib/scenario/index.ts';
import { pagesOf } from '../../scripts/tables/pages.ts';
import { stoppingScenarios } from '../support/contention.ts';
import { LESSONS } from '../support/course.ts';
import { complaint, eventsOf, everyStep, run, traced } from '../support/run.ts';
import { SEED } from '../support/scenarios.ts';

const THREADS =
  'set cpus 2\nspawn p\np: mmap h 1024p rw at=0x10000000\np: write h[1]\np: thread t\n';

describe('every order of each puzzle', () => {
  test('each does harm only without its safeguard, as often as the docs say', async () => {
    const [{ old, fresh }] = await pagesOf('races');
    const found = [...fresh.matchAll(/races (\S+) off -->(.+?)<.*? on -->(.+?)</g)];
    expect(found.map((it) => it.slice(1))).toEqual([
      ['two-faults', '4 of 12', '0 of 12'],
      ['stale-tlb', '6 of 21', '0 of 18'],
      ['deadlock', '12 of 51', '0 of 57'],
      ['setuid-race', '2 of 9', '0 of 9'],
    ]);
    expect(old, 'run: npm run tables -- races').toBe(fresh);
  });

  test('the write is lost just when both decide first, and then ann locks first', async () => {
    const { harmful } = await tryEveryOrder(LESSONS['two-faults'].challenge, false);
    // Either may decide first. bob then asks for the lock while ann has it, or after she is done.
    expect(harmful.map((it) => it.join('')).sort()).toEqual([
      '010011',
      '0101011',
      '100011',
      '1001011',
    ]);
  });

  const lesson = (safeguard, goal) =>
    `---\ntitle: T\n---\n## A\n\`\`\`scenario\nspawn p\n\`\`\`\n:::challenge{race=${safeguard}}\n- [G](goal "${goal}")\n
\`\`\`scenario\n${THREADS}parallel schedule\np: write h[0] 7\nt: write h[0] 8\nend\n\`\`\`\n
\`\`\`solution\nparallel schedule 1 1 1\n\`\`\`\n:::`;

  test('check refuses a puzzle whose safeguard does not prevent its goal', async () => {
    const { failures } = await checkLesson(lesson('pte_recheck', 'p.h[0].frame.value == 7'));
    expect(failures.map((it) => it.message).join()).toMatch(
      /even with pte_recheck on, "parallel sch/,
    );
    expect(() => parseLesson(lesson('recheck', 'deadlocks > 0'))).toThrow(/a safeguard/);
  });
});

describe('a schedule', () => {
  const TWO = 'set cpus 2\nspawn p\np: mmap h 1p rw\np: write h\np: thread t\n';

  test.each([
    ['0 1', 8],
    ['1 0', 7],
    ['', 8],
    ['1 1 1 0', 7],
  ])('"%s" decides which write is the last', async (moves, value) => {
    const text = `${TWO}parallel schedule ${moves}\np: write h 7\nt: write h 8\nend\np: read h`;
    const { results, time } = await run(text);
    expect(results.at(-1).values).toEqual([value]);
    expect(time.user + time.system + time.idle).toBe(2 * time.elapsed);
  });

  test.each([
    [`${TWO}parallel schedule 0 x\nend`, '6:21: expected the number of a CPU, such as 0, not "x"'],
    [`${TWO}parallel schedule 2\np: read h\nend`, '6:1: there is no CPU 2'],
    ['spawn p\nspawn q\nparallel schedule\np: exit\nq: exit\nend', 'needs "set cpus 2"'],
    [
      `set rmap pte_chain\nset walk_trylock off\n${TWO}parallel schedule 0 0 1 1 0 1\np: madvise h dontneed\nt: rmap h\nend`,
      '10:4: the machine hangs here',
    ],
  ])('%j is refused', async (text, message) => {
    expect(await complaint(text)).toContain(message);
  });
});

test('a waiter stands at its lock, with nothing changed, until the holder lets go', async () => {
  const timeline = await traced(
    `${THREADS}parallel schedule 0 1 0 1\np: write h[0]\nt: write h[2]\nend`,
  );
  const steps = timeline.capture(everyStep(timeline), ({ event }, machine) => ({
    kind: event.kind,
    stands: [machine.stand(0), machine.stand(1)],
    mapped: machine.entries(1, 0x10002000n, 0x10003000n).length,
  }));
  const [from, to] = ['lock_wait', 'lock_granted'].map((kind) =>
    steps.findIndex((it) => it.kind === kind),
  );
  expect(to - from).toBeGreaterThan(1);
  for (const { stands, mapped } of steps.slice(from, to)) {
    expect([stands[1].stance, stands[1].wants.kind, mapped]).toEqual(['spinning', 'page_table', 0]);
    expect(stands[1].stack.at(-1)).toEqual(steps[from].stands[1].stack.at(-1));
    expect(stands[1].stack.at(-1).function).toBe('do_anonymous_page');
  }
  expect(steps[from].stands[0].holds.map(({ kind }) => kind)).toEqual(['mmap_sem', 'page_table']);
});

test.each([
  ['6.1', 0],
  ['2004', 1],
])('in era %s, faults in two page tables wait %i times', async (era, waits) => {
  const text = `${THREADS}p: write h[600]\nparallel schedule 0 1 0 1\np: write h[0]\nt: write h[601]\nend`;
  expect((await run(text, { era })).counters.lock_contentions).toBe(waits);
});

test('an unmap frees its frames only after the TLB flush', async () => {
  const text = 'spawn p\np: mmap h 2p rw\np: write h\np: munmap h';
  const events = await eventsOf(text, ['pte_zap', 'tlb_flush', 'frame_free']);
  expect(events.map(({ kind }) => kind).join()).toBe(
    'pte_zap,pte_zap,tlb_flush,frame_free,frame_free',
  );
});

test('a process that exits keeps its memory until its last thread has left the kernel', async () => {
  const text = `set cpus 2\nfile f 1p\nspawn p\np: mmap m 1p r file=f\np: thread t
parallel schedule 1 0\np: exit\nt: read m\nend`;
  const events = await eventsOf(text, ['exit', 'vma_remove', 'command_end']);
  expect(
    events.slice(-4).map(({ kind, line, status = '' }) => `${line} ${kind} ${status}`),
  ).toEqual(['7 exit ', '7 command_end ok', '8 vma_remove ', '8 command_end ESRCH']);
});

test('a truncation that passes a waiting fault leaves it nothing to map', async () => {
  const { results, counters } = await run(`set cpus 2\nfile f 1p\nspawn p\nspawn q
p: mmap m 1p r file=f\nparallel schedule 0 1 1 1 1 1 1 1\np: read m\nq: truncate f 0\nend`);
  expect([results.at(-1).status, counters.nr_file_pages]).toEqual(['SIGBUS', 0]);
});

test("the OOM killer's victim frees its memory in a turn of its own", async () => {
  const timeline = await traced(`set overcommit always\nset ram 128K\nset swap 0\nspawn big\nspawn p
big: mmap h 100p rw\nbig: write h[0:14]\np: mmap h 10p rw\np: write h`);
  const steps = timeline.capture(everyStep(timeline), ({ event }, machine) => [
    event.kind,
    machine.stand(0).name,
  ]);
  const after = steps.slice(steps.findIndex(([kind]) => kind === 'oom_kill'));
  expect([after[0], after.find(([kind]) => kind === 'frame_free'), after.at(-1)]).toEqual([
    ['oom_kill', 'p'],
    ['frame_free', 'big'],
    ['command_end', 'p'],
  ]);
});

test('a checkpoint with stopped tasks goes on the same in a new instance, and is sound', async () => {
  let stopped = 0;
  await fc.assert(
    fc.asyncProperty(stoppingScenarios, async (text) => {
      const [first, second] = [
        await Simulator.start(compile(text)),
        await Simulator.start(compile(text)),
      ];
      const waits = () => first.machine.locks('all').some(({ holders }) => holders > 0);
      while (first.run(1) && !waits());
      stopped += Number(waits());
      second.restore(first.save());
      first.runToEnd();
      while (second.run(1)) expect(second.check()).toBeUndefined();
      expect(second.machine.summary()).toEqual(first.machine.summary());
      expect(second.machine.counters()).toEqual(first.machine.counters());
    }),
    { seed: SEED, numRuns: 20 },
  );
  expect(stopped).toBe(20);
});

test('30,000 tasks that are stopped in a fault fit in 200 MB', async () => {
  // The disk is slowed, so that all are waiting before it has read their page.
  const simulator = await Simulator.start(
    compile(`set cpus 8\nset vary_cost disk_seek\nset vary_percent 1000
file f 1p\nspawn p\np: mmap m 1p r file=f\nrepeat 31000 as i\np: thread t{i}\nend
parallel\nrepeat 31000 as i\nt{i}: read m\nend\nend`),
  );
  const readers = () =>
    Math.max(0, ...simulator.machine.locks('all').map(({ holders }) => holders));
  while (readers() < 30_000 && simulator.run(500));
  expect(readers()).toBeGreaterThanOrEqual(30_000);
  expect(simulator.stateBytes).toBeLessThan(200e6);
});

describe('what another task does in the middle of a call', () => {
  test('a sweep during a munlock strands no page on the unevictable list', async () => {
    const { counters } = await run(`set cpus 3
set rmap anon_vma
set swap_cluster_max 1
file f 8p
spawn p
spawn z
p: mmap a 4p rw shared file=f
p: remap_file_pages a[0] 3p
p: fork q
q: remap_file_pages a[1] 6p
p: mlock a
q: madvise a[0] dontneed
parallel schedule 0 0 ${'1 1 1 2 '.repeat(2500)}
  p: munlock a
  reclaim 8p
  repeat 2500
    z: compute 200ms
  end
end
p: exit
q: exit
expect nr_unevictable == 0`);
    expect(counters.nr_unevictable).toBe(0);
  });

  test('a kill is reported even by a call that ignores errors as it populates', async () => {
    const { results } = await run(
      'set overcommit always\nset ram 1M\nset swap 0\nspawn p\np: mmap a 1p rw\np: mlock a\np: mremap a a 1000p',
    );
    expect(results.at(-1).status).toBe('ESRCH');
  });

  test("a killed thread's line ends, even if its name is soon used again", async () => {
    const { results } = await run(
      `set cpus 2\nspawn p\np: thread t\nparallel\n  t: compute 50ms\n  p: sleep 1500us\n  p: exec\n  p: thread t\nend`,
    );
    expect(results.find(({ line }) => line === 5).status).toBe('ESRCH');
  });

  test('a child that gets a new uid from a setuid during its fork is not dumpable', async () => {
    const { results } = await run(`set cpus 2
set rmap anonmm
set xuid_check off
spawn p uid=0
spawn spy
p: mmap a 1p rw
p: write a 42 secret
p: thread t
parallel schedule 0 0 1 1 1 0
  p: fork c
  t: setuid 1000
end
spy: ptrace c a
expect secrets_leaked == 0`);
    expect(results.at(-2).status).toBe('EPERM');
  });
});
