// Random families whose members walk, fault, fork and unmap all at once.
import fc from 'fast-check';

const LINES = [
  'rmap h[0]',
  'rmap h[1]',
  'rmap f',
  'write h[1] 2',
  'read f',
  'compute 300ns',
  'mprotect h rw',
  'madvise h[1] dontneed',
];

export const contendedScenarios = fc
  .record({
    cpus: fc.integer({ min: 2, max: 6 }),
    rmap: fc.constantFrom('anon_vma_chain', 'anon_vma', 'anonmm', 'pte_chain'),
    lock: fc.constantFrom('own', 'root', 'root_rwsem'),
    lines: fc.array(fc.tuple(fc.nat(5), fc.constantFrom(...LINES)), {
      minLength: 20,
      maxLength: 40,
    }),
  })
  .map(({ cpus, rmap, lock, lines }) =>
    [
      `set cpus ${cpus}\nset rmap ${rmap}\nset anon_vma_lock ${lock}`,
      'file lib 1p\nspawn p\np: mmap h 2p rw\np: mmap f 1p r file=lib\np: write h 1\np: read f',
      'repeat 6 as i\np: fork c{i}\nc{i}: read f\nend\nparallel\np: fork late',
      ...lines.map(([child, line]) => `c${child}: ${line}`),
      'repeat 6 as i\nc{i}: exit\nend\nend',
    ].join('\n'),
  );

const ROUGH = [
  ...LINES,
  'write big 3',
  'read big',
  'write s 4',
  'mremap h h 2p',
  'mlock h',
  'munlock h',
  'truncate lib {random(2)}p',
  'reclaim 8p',
  'reclaim all',
];

/** Threads and children short of memory, which stop at every lock if there is a schedule. */
export const stoppingScenarios = fc
  .record({
    rmap: fc.constantFrom('anon_vma_chain', 'anon_vma', 'anonmm', 'pte_chain', 'none'),
    schedule: fc.option(fc.array(fc.nat(4), { minLength: 300, maxLength: 300 }), { freq: 2 }),
    lines: fc.array(fc.tuple(fc.constantFrom('p', 't', 'c', 'd'), fc.constantFrom(...ROUGH)), {
      minLength: 12,
      maxLength: 16,
    }),
  })
  .map(({ rmap, schedule, lines }) =>
    [
      `set cpus 5\nset rmap ${rmap}\nset ram 160K\nset swap_cluster_max 4`,
      'file lib 1p\nspawn p\np: mmap h 2p rw\np: mmap big 8p rw\np: mmap s 1p rw shared',
      'p: mmap f 1p r file=lib\np: write h 1\np: read f\np: thread t\np: fork c',
      schedule ? `parallel schedule ${schedule.join(' ')}` : 'parallel',
      'c: fork d',
      ...lines.map(([who, line]) => (line.startsWith('reclaim') ? line : `${who}: ${line}`)),
      'c: exit\nd: exec\nend',
    ].join('\n'),
  );
