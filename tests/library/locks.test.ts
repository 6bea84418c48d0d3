// Small schedules with locks, worked out by hand from core/time/costs.def.
import { describe, expect, test } from 'vitest';
import { run } from '../support/run.ts';

const VISIT = 120;
const SWITCH_MM = 1500;

/** A parent and nine children that all map one page, so a walk of it holds its lock for 1200 ns. */
const FAMILY = 'spawn p\np: mmap h 1p rw\np: write h\nrepeat 9 as i\np: fork c{i}\nend\n';
const WALK = 10 * VISIT;
const COPIES = 'repeat 9 as i\nc{i}: write h\nend\n';

async function together(lines, settings, before = '') {
  const report = await run(`${FAMILY}${before}sample start\nparallel\n${lines.join('\n')}\nend`, {
    cpus: '4',
    ...settings,
  });
  expect(report.failures).toEqual([]);
  const [start, ...rest] = report.samples;
  return {
    ...report,
    took: report.time.elapsed - start.elapsed,
    ends: Object.fromEntries(rest.map(({ name, elapsed }) => [name, elapsed - start.elapsed])),
  };
}

const walkers = (count) => Array.from({ length: count }, (_, i) => `c${i}: rmap h`);

describe('a spinlock', () => {
  test('serves its waiters one at a time, and burns their CPUs meanwhile', async () => {
    const { took, time, locks, profile } = await together(walkers(3), { rmap: 'anon_vma' });
    expect([took, time.spin, profile.spin_lock]).toEqual([3 * WALK, 3 * WALK, 3 * WALK]);
    expect(time.cpus.map(({ spin }) => spin)).toEqual([0, WALK, 2 * WALK, 0]);
    expect(locks.top[0]).toMatchObject({
      class: 'anon_vma',
      of: '1',
      contentions: 2,
      waited: 3 * WALK,
      held: 3 * WALK,
    });
  });

  test('goes to whoever asks first, and the other changes nothing until it has it', async () => {
    // Both operations start together, and CPU 0's runs first. But an exit comes to the list only
    // after a switch of address space, a system call and an entry; by then the walk has the lock.
    const lines = ['c0: exit', 'c1: compute 100ns', 'c1: rmap h', 'c1: sample walk'];
    const { ends, time } = await together(lines, { rmap: 'anon_vma' });
    // So the exit's VMA is still on the list, and the walk has all ten to visit.
    expect(ends.walk).toBe(SWITCH_MM + 100 + WALK);
    const asksAt = SWITCH_MM + 150 + 25 + 100;
    expect(time.cpus.map(({ spin }) => spin)).toEqual([ends.walk - asksAt, 0, 0, 0]);
  });

  test('is never spun for on one CPU, but its use is still counted', async () => {
    const { took, time, locks } = await together(walkers(3), { rmap: 'anon_vma', cpus: '1' });
    expect([took, time.spin]).toEqual([3 * WALK, 0]);
    expect(locks.classes.anon_vma).toEqual({
      acquisitions: 10 + 3,
      contentions: 0,
      waited: 0,
      held: 3 * WALK,
    });
  });
});

describe('a semaphore', () => {
  test('lets walks hold it together', async () => {
    const { took, counters } = await together(walkers(4), {});
    expect([took, counters.lock_contentions]).toEqual([WALK, 0]);
  });

  test('puts a writer to sleep, and makes later readers queue behind it', async () => {
    const lines = [
      'c0: compute 1ns',
      'c0: rmap h',
      'c1: exit',
      'c2: compute 500ns',
      'c2: rmap h',
      'c2: sample late',
    ];
    const { ends, time, locks } = await together(lines, {});
    // c0 reads from 1501 ns on. The exit asks before 2000 ns, and c2 at 2000.
    // The exit takes the lock once, and frees two links and an anon_vma under it.
    expect(ends.late).toBe(SWITCH_MM + 1 + WALK + 3 * 80 + 9 * VISIT);
    expect([time.spin, locks.classes.anon_vma.contentions]).toEqual([0, 2]);
  });

  test("makes a thread's fault wait for another's fork", async () => {
    const { locks } = await together(
      ['p: fork late', 't: read h[1]'],
      {},
      'p: mmap h 2p rw\np: thread t\n',
    );
    expect(locks.top[0]).toMatchObject({ class: 'mmap_sem', of: 'p', contentions: 1 });
  });
});

test.each([
  [{ rmap: 'anon_vma', rmap_early_exit: 'off' }, 3 * WALK],
  [{ rmap: 'anonmm', rmap_early_exit: 'off' }, 3 * WALK],
  [{ anon_vma_lock: 'own' }, VISIT],
  [{ anon_vma_lock: 'root' }, 3 * VISIT],
  [{ anon_vma_lock: 'root_rwsem' }, VISIT],
  [{ rmap: 'pte_chain' }, VISIT],
])('with %j, three children walk their own copies in %i ns', async (settings, ns) => {
  expect((await together(walkers(3), settings, COPIES)).took).toBe(ns);
});

test.each([
  [{ rmap: 'pte_chain' }, 'pte_chain'],
  [{ rmap: 'anon_vma' }, 'i_mmap'],
])("with %j, walks of one file's page wait for its %s lock", async (settings, name) => {
  const before = 'file f 1p\nrepeat 2 as i\nc{i}: mmap h 1p r file=f\nc{i}: read h\nend\n';
  expect((await together(walkers(2), settings, before)).locks.top[0]).toMatchObject({
    class: name,
    waited: 2 * VISIT,
  });
});

test('a flush interrupts the other CPUs that are running the process', async () => {
  const before = 'p: thread t\np: thread u\n';
  const lines = ['t: compute 1ms', 'u: compute 1ms', 'p: compute 1us', 'p: mprotect h r'];
  const { counters, samples } = await together(lines, {}, before);
  expect(counters.tlb_shootdowns - samples[0].counters.tlb_shootdowns).toBe(2);
});

test('the profile accounts for all the time in the kernel', async () => {
  const { profile, time } = await together(
    [...walkers(3), 'p: exit'],
    { rmap: 'anon_vma' },
    COPIES,
  );
  expect(Object.values(profile).reduce((sum, ns) => sum + ns)).toBe(time.system + time.spin);
});

test('one cost can be scaled', async () => {
  const settings = { rmap: 'anon_vma', vary_cost: 'rmap_visit', vary_percent: '50' };
  expect((await together(walkers(1), settings)).took).toBe(WALK / 2);
});

test('a block with a time limit stops its loops, its sleepers and its unborn', async () => {
  const { counters, time, failures } = await run(`set cpus 2\nspawn a\nspawn b\nparallel for 10500us
repeat 1000000\na: sleep 1ms\na: tally\nend\nb: sleep 100s\nb: fork c\nc: tally\nend\na: mmap x 1p rw\na: write x`);
  expect([counters.tally, Math.round(time.elapsed / 100_000), failures]).toEqual([10, 105, []]);
});
