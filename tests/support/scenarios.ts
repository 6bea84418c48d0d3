// Random scenarios that never name a process or mapping that is not there.
import fc from 'fast-check';
import { choicesOf } from '../../lib/scenario/index.ts';
import { DESIGNS } from '../../wasm/index.ts';

export const SEED = 20041;

const VERBS =
  'write write write read read touch fork fork exit mmap munmap madvise rmap loop mprotect mremap file shared fetch pread reclaim truncate brk remap fail fail'.split(
    ' ',
  );

const move = fc.record({
  verb: fc.constantFrom(...VERBS),
  who: fc.nat(7),
  first: fc.nat(9),
  pages: fc.integer({ min: 1, max: 4 }),
  prot: fc.constantFrom('rw', 'rw', 'rw', 'r', 'rwx', 'none'),
});

function lineFor({ verb, first, pages, prot }, actor, turn) {
  const range = `a[${first}:${first + pages}]`;
  const at = `0x${(0x103fb000 + first * 4096).toString(16)}`;
  const special = {
    write: `${actor}: write ${range} ${100 + turn}`,
    fork: `${actor}: fork p${turn}`,
    exit: `${actor}: exit`,
    mmap: `${actor}: mmap m${turn} ${pages}p ${prot} at=${at}`,
    mprotect: `${actor}: mprotect ${range} ${prot}`,
    mremap: `${actor}: mremap m${turn} ${range} ${pages + (first % 3)}p ${first % 2 ? '' : `at=0x1040${first}000`}`,
    file: `${actor}: mmap m${turn} ${pages}p ${prot} ${first % 2 ? 'shared' : ''} file=f offset=${turn % 4}p at=${at}\n${actor}: ${turn % 2 ? 'read' : 'write'} ${range}\n${actor}: write ${range}`,
    shared: `${actor}: mmap m${turn} ${pages}p rw shared at=${at}\n${actor}: touch ${range}`,
    pread: `${actor}: pread f ${first}K ${pages}p`,
    remap: `${actor}: mmap m${turn} ${pages}p rw shared file=f at=${at}\n${actor}: remap_file_pages a[${first}] ${turn % 4}p\n${actor}: read ${range}`,
    fail: `fail ${pages}`,
    reclaim: first < 6 ? 'reclaim all' : `reclaim ${pages}p`,
    truncate: `${actor}: truncate f ${pages}p`,
    brk: `${actor}: thread t${turn}\nt${turn}: brk heap ${first}p`,
    madvise: `${actor}: madvise ${range} dontneed`,
    loop: `repeat ${pages} as i\n${actor}: fork c{i}\nc{i}: write a[{i + ${first}}] {i}\nc{i}: push q a[{i}]\nc{i}: exit\nif {length(q)} > 1\n${actor}: take t q {i % 2}\nend\nend`,
  };
  return special[verb] ?? `${actor}: ${verb} ${range}`;
}

/** Every reverse map in every era, but for the one era whose bug is deliberate. */
export const designs = fc.record({
  rmap: fc.constantFrom(...choicesOf('rmap')),
  era: fc.constantFrom('6.1', '2.6.34', '2004'),
  file_rmap: fc.constantFrom(...choicesOf('file_rmap')),
  cache_line: fc.constantFrom(32, 128),
  highpte: fc.constantFrom('on', 'off'),
  unmapped_area: fc.constantFrom('gap_tree', 'gap_tree', 'linear'),
});

export const setLines = (settings) =>
  Object.entries(settings).map(([key, value]) => `set ${key} ${value}`);

export const scenarios = fc
  .record({
    arch: fc.constantFrom(...Object.keys(DESIGNS.arch)),
    ram: fc.constantFrom('64M', '64M', '96K'),
    swap: fc.constantFrom('1M', '1M', '16K'),
    reuse: fc.constantFrom('on', 'off'),
    design: fc.oneof(fc.constant({}), designs, designs),
    moves: fc.array(move, { maxLength: 25, size: 'max' }),
  })
  .map(({ arch, ram, swap, reuse, design, moves }) => {
    const alive = ['p'];
    const lines = moves.flatMap((it, turn) => {
      const actor = alive[it.who % alive.length];
      if (it.verb === 'exit' && alive.length === 1) return [];
      if (it.verb === 'exit') alive.splice(alive.indexOf(actor), 1);
      if (it.verb === 'fork') alive.push(`p${turn}`);
      return [lineFor(it, actor, turn)];
    });
    const start = ['file f 4p', 'spawn p', 'p: mmap a 10p rw at=0x103fb000', 'p: write a[3:7] 7'];
    return [
      `set arch ${arch}`,
      `set swap ${swap}`,
      `set ram ${ram}`,
      `set anon_vma_reuse ${reuse}`,
      ...setLines(design),
      ...start,
      ...lines,
    ].join('\n');
  });

export const sampleScenarios = (count) => fc.sample(scenarios, { seed: SEED, numRuns: count });
