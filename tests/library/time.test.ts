// Small schedules worked out by hand, from the cost table in core/time/costs.def.
import { describe, expect, test } from 'vitest';
import { complaint, run } from '../support/run.ts';

const MS = 1_000_000;
const SWITCH_MM = 1500;
/** A system call, a process, and a frame for its top table, cleared. */
const SPAWN = 150 + 20_000 + 100 + 900;
const SEEK = 5 * MS;
const DISK_PAGE = 65_000;

const TWO = 'spawn a\nspawn b\n';
const sampleTimes = ({ samples }) =>
  Object.fromEntries(samples.map(({ name, elapsed }) => [name, elapsed]));

test('computing is user time, sleeping is idle time, and the kernel is system time', async () => {
  const { time } = await run('spawn a\na: compute 2500us\na: sleep 1s');
  const times = { user: 2.5 * MS, system: SPAWN + SWITCH_MM, spin: 0, io_wait: 0, idle: 1000 * MS };
  expect(time).toEqual({ elapsed: 1002.5 * MS + SPAWN + SWITCH_MM, ...times, cpus: [times] });
});

test('on two CPUs two processes overlap', async () => {
  const { time } = await run(`set cpus 2\n${TWO}parallel\na: compute 10ms\nb: compute 6ms\nend`);
  expect(time.elapsed).toBe(2 * SPAWN + SWITCH_MM + 10 * MS);
  expect(time.cpus.map(({ user, idle }) => [user, idle])).toEqual([
    [10 * MS, 0],
    [6 * MS, 2 * SPAWN + 4 * MS],
  ]);
});

test('outside parallel they do not', async () => {
  const { time } = await run(`set cpus 2\n${TWO}a: compute 10ms\nb: compute 6ms`);
  expect(time.elapsed).toBe(2 * SPAWN + 2 * SWITCH_MM + 16 * MS);
});

test('on one CPU they take turns of 4 ms', async () => {
  const report = await run(
    `${TWO}parallel\na: compute 6ms\na: sample a\nb: compute 6ms\nb: sample b\nend`,
  );
  // Waking b ends a's first turn at once: b 4, a 4, b 2, a 2.
  expect(sampleTimes(report)).toEqual({
    b: 2 * SPAWN + 3 * SWITCH_MM + 10 * MS,
    a: 2 * SPAWN + 4 * SWITCH_MM + 12 * MS,
  });
});

test('a task that wakes waits only for the present operation', async () => {
  const report = await run(`${TWO}parallel\na: compute 20ms\nb: sleep 1500us\nb: sample b\nend`);
  // b lies down; a computes for two operations of 1 ms; b gets up.
  expect(sampleTimes(report).b).toBe(2 * SPAWN + 3 * SWITCH_MM + 2 * MS);
});

test('a CPU that runs out of work takes some from another', async () => {
  const { time } = await run(
    `set cpus 2\n${TWO}spawn c\nparallel\na: compute 20ms\nb: compute 1ms\nc: compute 20ms\nend`,
  );
  expect(Math.round(time.elapsed / MS)).toBe(21);
});

describe('the disk', () => {
  test('a read waits for a seek, but the next page of the file does not', async () => {
    const { time } = await run('file f 100p\nspawn a\na: pread f 0 3p');
    expect(time.io_wait).toBe(SEEK + 3 * DISK_PAGE);
  });

  test('requests queue, in the order in which they were made', async () => {
    const report = await run(
      `set cpus 2\nfile f 1p\nfile g 1p\n${TWO}parallel\na: compute 1ms\na: pread f 0 1p\na: sample a\nb: pread g 0 1p\nb: sample b\nend`,
    );
    const { a, b } = sampleTimes(report);
    expect(a - b).toBe(SEEK + DISK_PAGE);
  });

  test('a second process waits for the same page, and it is read once', async () => {
    const { counters, results } = await run(
      'set cpus 2\nfile f 1p\nspawn a\na: mmap m 1p r file=f\na: fork b\nparallel\na: read m\nb: read m\nend',
    );
    expect(counters).toMatchObject({ pgpgin: 4, pgfault: 2, pgmajfault: 1 });
    expect(results.slice(-2).map(({ values }) => values)).toEqual([[1], [1]]);
  });

  test('another process uses the CPU meanwhile', async () => {
    const { time } = await run(`file f 1p\n${TWO}parallel\na: compute 20ms\nb: pread f 0 1p\nend`);
    expect([time.io_wait, time.idle]).toEqual([0, 0]);
  });
});

test.each([1, 3, 64])(
  'with %i CPUs, the columns sum to CPUs × elapsed, and a run repeats exactly',
  async (cpus) => {
    const text = `set cpus ${cpus}\nset ram 2M\nspawn p\np: mmap x 100p rw\nparallel\nrepeat 8 as i
p: fork c{i}\nc{i}: write x {i}\nc{i}: compute {random(5)}ms\nc{i}: read x\nc{i}: expect value x == {i}\nend\nend`;
    const report = await run(text);
    const { elapsed, user, system, spin, io_wait, idle } = report.time;
    expect(report.failures).toEqual([]);
    expect(user + system + spin + io_wait + idle).toBe(cpus * elapsed);
    expect(await run(text)).toEqual(report);
    expect((await run(text.replace(/c\{i\}: expect.*/, ''))).time).toEqual(report.time);
    expect((await run(text, { seed: '2' })).time).not.toEqual(report.time);
  },
);

test('a thread on another CPU cannot write through a stale translation', async () => {
  const { results } = await run(`set cpus 2\nspawn p\np: mmap x 1p rw\np: thread t\nparallel
p: compute 1ms\np: mprotect x r\nt: write x\nt: compute 2ms\nt: write x\nend`);
  expect(results.at(-1).status).toBe('SIGSEGV');
});

test('wait sleeps until the last child has gone', async () => {
  const report = await run(
    `set cpus 4\nspawn p\nparallel\nrepeat 2 as i\np: fork c{i}\nc{i}: sleep {2 ^ (i + 2)}s\nc{i}: exit\nend\np: wait\np: sample done\nend`,
  );
  expect(Math.round(sampleTimes(report).done / MS)).toBe(8000);
});

test("a thread's lines that come after its process has exited end with ESRCH", async () => {
  const { results } = await run(
    'set cpus 2\nspawn a\na: thread t\nparallel\nt: compute 100ms\nt: sleep 1ms\na: sleep 1ms\na: exit\nend',
  );
  expect(results.slice(-2).map(({ status }) => status)).toEqual(['ESRCH', 'ESRCH']);
});

describe('the language', () => {
  test('parameters reach settings and arithmetic, and can be set from outside', async () => {
    const text =
      'param n 2\nparam twice {n * 2}\nset ram {twice}M\nspawn p\np: mmap x {n}p rw\np: write x';
    expect(await run(text, { n: '5' })).toMatchObject({
      parameters: { n: 5, twice: 10 },
      settings: { ram: 10 * 2 ** 20 },
      counters: { pgfault: 5 },
    });
  });

  test('a job sees the variables of the turn that dealt it', async () => {
    const { results } = await run(`spawn p\np: mmap x 4p rw\nparallel\nrepeat 2 as i\nlet v {i * 10}
repeat 2 as j\nlet w {v + j}\np: write x[{i * 2 + j}] {w}\nend\nsleep 1ms\nend\nend\np: read x`);
    expect(results.at(-1).values).toEqual([0, 1, 10, 11]);
  });

  test('random numbers cover their range and no more', async () => {
    const { counters, results } = await run(
      'spawn p\np: mmap x 5p rw\nrepeat 100\np: write x[{random(5)}]\nend',
    );
    expect([counters.pgfault, results.every(({ status }) => status === 'ok')]).toEqual([5, true]);
  });

  test.each([
    [
      'spawn p\np: sleep 5',
      '2:10: expected a time such as 2ms or 30s, not "5"; did you mean "5ms"?',
    ],
    ['parallel\nparallel\nend\nend', '2:1: a "parallel" cannot be inside another'],
    ['parallel', '1:1: expected an "end" to close this "parallel"'],
    ['parallel\nc: exit\nend\nspawn c', '2:1: no process is named "c" yet'],
    ['spawn p\nparallel\np: exit\np: exit\nend', '4:1: "p" exited on line 3'],
    ['set cpus 0', '1:10: a number cannot be less than 1, but this is 0'],
    ['set cpus 65', '1:10: a number cannot be more than 64, but this is 65'],
    ['set ram {random(9)}M', '1:9: a setting cannot be random'],
    ['set min_free_kbytes 40000', '1:21: min_free_kbytes can be at most half of RAM'],
    ['spawn p\nparam n 1', '2:1: "param" must come before the first other command'],
    ['repeat 1\nlet x 1\nend\nsleep {x}s', '4:8: no loop here has a variable "x"'],
    ['repeat 1 as i\nsleep {random(i)}s\nend', '2:8: random needs a number above 0, but this is 0'],
    ['repeat 200\nsleep 86400s\nend', 'a scenario is limited to 100 days of modelled time'],
    ['spawn p\np: fork c\np: wait', '3:4: this waits for a child that no line is going to end'],
    ['spawn p\np: fork c\nparallel\np: wait\nend', '4:4: this waits for a child'],
    ['sleep {2 ^ -1}s', '1:10: a power cannot be negative'],
    ['repeat 1 as i\nsleep {2 ^ (i + 64)}s\nend', '2:10: this number does not fit in 64 bits'],
    ['sleep 1.5ms', '1:7: expected a time in whole numbers'],
    ['expect status == RETRY', '1:18: expected a status'],
  ])('%j is refused', async (text, message) => {
    expect(await complaint(text)).toContain(message);
  });

  test('a misspelt parameter from outside is named', async () => {
    expect(await complaint('param reads 1', { raeds: '2' })).toBe(
      'expected a setting or a parameter, not "raeds"; did you mean "reads"?',
    );
  });
});

test('with nr_requests, reclaim sleeps until its writes fit in the queue', async () => {
  const text =
    'set ram 1M\nspawn a\na: mmap h 8M rw\nrepeat 2048 as i\na: write h[{i}]\nsample\nend';
  const mostQueued = async (settings) => {
    const { samples } = await run(`set swap_cluster_max 4\n${settings}\n${text}`);
    return Math.max(...samples.map(({ counters }) => counters.nr_writeback));
  };
  // kswapd and the process may each have one round's writes waiting outside.
  const bound = 2 + 2 * 4;
  expect(await mostQueued('set nr_requests 2')).toBeLessThanOrEqual(bound);
  expect(await mostQueued('set nr_requests 0')).toBeGreaterThan(bound);
});
