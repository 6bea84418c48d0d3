// Random scenarios that want several times the RAM that they have, and a plain model of them.
import fc from 'fast-check';
import { choicesOf } from '../../lib/scenario/index.ts';
import { DESIGNS } from '../../wasm/index.ts';
import { designs, setLines } from './scenarios.ts';

const PAGES = 24;
/** Private, shared, a file mapped shared, and the same file mapped private. */
const REGIONS = ['a', 's', 'f', 'm'];
const VERBS =
  'write write write write read read read read touch fetch pread mlock munlock madvise fork fork exit reclaim sleep compute mremap mremap mprotect'.split(
    ' ',
  );

const move = fc.record({
  verb: fc.constantFrom(...VERBS),
  who: fc.nat(7),
  region: fc.constantFrom(...REGIONS, 'a'),
  first: fc.nat(PAGES - 1),
  pages: fc.integer({ min: 1, max: PAGES }),
});

function lineFor({ verb, actor, region, first, end, value }) {
  const range = `${region}[${first}:${end}]`;
  const special = {
    write: `write ${range} ${value}`,
    pread: `pread data ${first * 3}K ${end}p`,
    mlock: `mlock ${region}[${first}:${Math.min(end, first + 4)}]`,
    madvise: `madvise a[${first}:${end}] dontneed`,
    fork: `fork p${value}`,
    // Each move has an address of its own, so that relatives come to differ.
    mremap: `mremap a a ${PAGES}p at=0x${(0x10000000 + value * 0x100000).toString(16)}`,
    mprotect: `mprotect ${range} ${first % 3 ? 'rwx' : 'rw'}`,
    exit: 'exit',
    sleep: `sleep ${end}ms`,
    compute: `compute ${first}ms`,
  };
  if (verb === 'reclaim') return `reclaim ${first < 4 ? 'all' : `${end}p`}`;
  return `${actor}: ${special[verb] ?? `${verb} ${range}`}`;
}

/** In a parallel block nobody writes what another reads, so no value depends on the schedule. */
function plan(blocks) {
  const alive = ['p'];
  let value = 100;
  return blocks.flatMap(({ parallel, moves }) => {
    const steps = moves.flatMap((it) => {
      const actor = alive[it.who % alive.length];
      if ((it.verb === 'exit' && alive.length === 1) || (it.verb === 'fork' && alive.length > 5))
        return [];
      value++;
      if (it.verb === 'exit') alive.splice(alive.indexOf(actor), 1);
      if (it.verb === 'fork') alive.push(`p${value}`);
      const region = parallel && it.verb === 'write' && 'sf'.includes(it.region) ? 'a' : it.region;
      const step = { ...it, actor, region, value, end: Math.min(PAGES, it.first + it.pages) };
      return [{ ...step, text: lineFor(step) }];
    });
    return parallel ? [{ text: 'parallel' }, ...steps, { text: 'end' }] : steps;
  });
}

const START = [
  `file data ${PAGES}p`,
  'spawn p',
  `p: mmap a ${PAGES}p rwx`,
  `p: mmap s ${PAGES}p rwx shared`,
  `p: mmap f ${PAGES}p rwx shared file=data`,
  `p: mmap m ${PAGES}p rwx file=data`,
];

export const pressureScenarios = fc
  .record({
    settings: fc.record({
      arch: fc.constantFrom(...Object.keys(DESIGNS.arch)),
      ram: fc.constantFrom('112K', '160K', '160K', '256K'),
      swap: fc.constantFrom('0', '64K', '256K', '4M', '4M'),
      anon_vma_lock: fc.constantFrom('root_rwsem', 'root', 'own'),
      reclaim: fc.constantFrom(...choicesOf('reclaim')),
      disk: fc.constantFrom(...choicesOf('disk')),
      overcommit: fc.constant('always'),
      cpus: fc.constantFrom(1, 2, 5),
      readahead: fc.constantFrom('0', '16K', '128K'),
      swappiness: fc.constantFrom(0, 60, 100),
      swap_cluster_max: fc.constantFrom(1, 4, 32),
      min_free_kbytes: fc.constantFrom(0, 1, 32),
      exec_protect: fc.constantFrom('on', 'off'),
      use_once_first: fc.constantFrom('on', 'off'),
      rmap_early_exit: fc.constantFrom('on', 'off'),
    }),
    design: designs,
    blocks: fc.array(
      fc.record({ parallel: fc.boolean(), moves: fc.array(move, { maxLength: 14, size: 'max' }) }),
      { minLength: 2, maxLength: 6 },
    ),
  })
  .map(({ settings, design, blocks }) => {
    const head = [...setLines({ ...settings, ...design }), ...START];
    const steps = [...head.map((text) => ({ text })), ...plan(blocks)];
    return { steps, text: steps.map(({ text }) => text).join('\n') };
  });

/**
 * Each read's line, with what it gave and what plain arrays say that it should have. A command
 * that was cut short may have written any of its pages, so those are not judged again.
 */
export function readsAgainstModel({ steps }, results) {
  const filled = (value) => Array.from({ length: PAGES }, (_, page) => value(page));
  const shared = { s: filled(() => 0), f: filled((page) => page + 1) };
  const spaces = { p: { a: filled(() => 0), m: filled(() => 'file') } };
  const reads = [];
  for (const [index, { verb, actor, region, first, end, value }] of steps.entries()) {
    const result = results.find(({ line }) => line === index + 1);
    const space = { ...shared, ...spaces[actor] };
    const at = (page) => (space[region][page] === 'file' ? shared.f[page] : space[region][page]);
    const each = (name, last, change) => {
      for (let page = first; page < last; page++) {
        space[name][page] = result.status === 'ok' ? change(page) : undefined;
      }
    };
    if (verb === 'fork') spaces[`p${value}`] = structuredClone(spaces[actor]);
    if (verb === 'write') each(region, end, () => value);
    if (verb === 'madvise') each('a', end, () => 0);
    // These take a private copy of a file's page, which then stops following the file.
    if (verb === 'touch' && region === 'm') each('m', end, at);
    if (verb === 'mlock' && region === 'm') each('m', Math.min(end, first + 4), at);
    if (verb !== 'read') continue;
    const { values } = result;
    reads.push({ line: index + 1, values, wanted: values.map((it, i) => at(first + i) ?? it) });
  }
  return reads;
}
