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
