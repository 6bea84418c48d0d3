// Three users share too little RAM, all with MAP_NOZERO. Each number tells whose it is, so any read
// can be judged without a model of the frames.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { run } from '../support/run.ts';
import { designs, SEED, setLines } from '../support/scenarios.ts';

const UIDS = [0, 1000, 1001];
const PAGES = 12;
/** Root's file starts with small numbers, and the others' with zeros. */
const ownerOf = (value) => UIDS[Math.floor(value / 1e6)];

const VERBS =
  `write write write scavenge scavenge scavenge read drop remap own_file own_copy other_file
pread truncate fork exit exec ptrace reclaim`.split(/\s/);

const move = fc.record({
  verb: fc.constantFrom(...VERBS),
  who: fc.nat(7),
  other: fc.nat(7),
  region: fc.constantFrom('a', 'a', 'heap', 'plain', 's'),
  first: fc.nat(PAGES - 1),
  pages: fc.integer({ min: 1, max: PAGES }),
});

const mappings = (uid) => [
  `mmap a ${PAGES}p rw nozero`,
  `brk heap ${PAGES}p nozero`,
  `mmap plain ${PAGES}p rw`,
  `mmap s ${PAGES}p rw shared nozero`,
  `mmap copy ${PAGES}p rw file=f${uid}`,
  ...UIDS.map((it) => `mmap g${it} ${PAGES}p ${it === uid ? 'rw' : 'r'} shared file=f${it}`),
];

/** Its lines, and what that does to the live processes. */
function linesFor({ verb, who, other, region, first, pages }, alive, turn) {
  const [self, peer] = [alive[who % alive.length], alive[other % alive.length]];
  const { uid } = self;
  const span = `[${first}:${Math.min(PAGES, first + pages)}]`;
  const [range, value] = [region + span, UIDS.indexOf(uid) * 1e6 + 100 + turn];
  const lines = {
    write: () => [`write ${range} ${value}`],
    scavenge: () => [`madvise ${range} dontneed`, `touch ${range}`, `read ${range}`],
    read: () => [`touch ${range}`, `read ${range}`],
    drop: () => [`madvise ${range} dontneed`],
    remap: () => ['munmap s', mappings(uid)[3], 'munmap a', mappings(uid)[0]],
    own_file: () => [`write g${uid}${span} ${value}`],
    own_copy: () => [`touch copy${span}`, `madvise copy${span} dontneed`],
    other_file: () => [`read g${peer.uid}${span}`],
    pread: () => [`pread f${peer.uid} ${first}p ${pages}p`],
    truncate: () => [`truncate f${peer.uid} ${first}p`, `truncate f${peer.uid} ${PAGES}p`],
    // Root may look anywhere, by design.
    ptrace: () => (uid === 0 ? [] : [`ptrace ${peer.name} ${range}`]),
    fork() {
      if (alive.length > 5) return [];
      alive.push({ name: `p${turn}`, uid });
      return [`fork p${turn}`];
    },
    exit() {
      if (alive.filter((it) => it.uid === uid).length === 1) return [];
      alive.splice(alive.indexOf(self), 1);
      return ['exit'];
    },
    // With its memory gone first, a process may safely become another user.
    exec() {
      self.uid = uid === 0 ? peer.uid : uid;
      return ['exec', `setuid ${self.uid}`, ...mappings(self.uid)];
    },
  };
  if (verb === 'reclaim') return [{ text: `reclaim ${first < 3 ? 'all' : `${pages}p`}` }];
  const mayRead = verb === 'other_file' ? peer.uid : uid;
  return lines[verb]().map((text) => ({ text: `${self.name}: ${text}`, mayRead }));
}

const scenarios = fc
  .record({
    design: designs,
    arch: fc.constantFrom('x86-64', 'i386', 'armv7', 'mips32', 'riscv64'),
    ram: fc.constantFrom('320K', '448K', '4M'),
    readahead: fc.constantFrom('0', '16K'),
    moves: fc.array(move, { minLength: 40, maxLength: 80 }),
  })
  .map(({ design, moves, ...settings }) => {
    const alive = [0, ...UIDS].map((uid, at) => ({ name: `u${at}`, uid }));
    const start = [
      ...setLines({ ...design, ...settings }),
      ...UIDS.map((uid) => `file f${uid} ${PAGES}p uid=${uid}${uid ? ' sparse' : ''}`),
      ...alive.flatMap(({ name, uid }) => [
        `spawn ${name} uid=${uid}`,
        ...mappings(uid).map((it) => `${name}: ${it}`),
      ]),
    ];
    return [
      ...start.map((text) => ({ text })),
      ...moves.flatMap((it, turn) => linesFor(it, alive, turn)),
    ];
  });

async function judge(owner_check) {
  const totals = { clears_skipped: 0, pswpin: 0, pgscan_kswapd: 0, reads: 0 };
  const leaks = [];
  const outcome = await fc.check(
    fc.asyncProperty(scenarios, async (lines) => {
      const { results, counters } = await run(lines.map(({ text }) => text).join('\n'), {
        owner_check,
      });
      for (const { line, values = [] } of results) {
        const { text, mayRead } = lines[line - 1];
        const foreign = values.filter((value) => value !== 0 && ownerOf(value) !== mayRead);
        if (foreign.length > 0) leaks.push(`${text} gave ${foreign}`);
        totals.reads += values.filter(Boolean).length;
      }
      for (const name of Object.keys(totals)) totals[name] += counters[name] ?? 0;
      return leaks.length === 0;
    }),
    { seed: SEED, numRuns: 100, endOnFailure: true },
  );
  return { failed: outcome.failed, error: outcome.errorInstance?.message, leaks, totals };
}

test('no process reads a number that another uid left', async () => {
  const { failed, error, leaks, totals } = await judge('on');
  expect({ failed, error, leaks }).toEqual({ failed: false, error: undefined, leaks: [] });
  for (const total of Object.values(totals)) expect(total).toBeGreaterThan(300);
});

test('without the owner check, the same test finds a leak', async () => {
  const { failed, leaks } = await judge('off');
  expect(failed).toBe(true);
  expect(leaks).not.toEqual([]);
});
