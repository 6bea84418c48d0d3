// Each policy against a naive version of itself.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  anomaliesIn,
  machineFor,
  replayLine,
  Sweep,
  TRACE_POLICIES,
} from '../../lib/trace/index.ts';
import { complaint, eventsOf, run } from '../support/run.ts';
import { SEED } from '../support/scenarios.ts';

/** A policy that picks its victim from the frames' pages. The new page takes the victim's place. */
const evicting = (pick) => (string, frames) => {
  const held = [];
  return string.map((page, now) => {
    const found = held.find((it) => it.page === page);
    if (found) Object.assign(found, { used: now, uses: found.uses + 1 });
    else
      held[held.length < frames ? held.length : held.indexOf(pick(held))] = {
        page,
        loaded: now,
        used: now,
        uses: 1,
      };
    return Boolean(found);
  });
};

/** Steele, Lea and Flood's generator. */
function splitMix64(seed) {
  let state = seed;
  const mix = (bits, shift, factor) => BigInt.asUintN(64, (bits ^ (bits >> shift)) * factor);
  return () => {
    state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
    return mix(mix(mix(state, 30n, 0xbf58476d1ce4e5b9n), 27n, 0x94d049bb133111ebn), 31n, 1n);
  };
}

/** Each is given the string and the frames, and says of every reference whether it hit. */
const NAIVE = {
  fifo(string, frames) {
    const queue = [];
    return string.map((page) => {
      if (queue.includes(page)) return true;
      if (queue.push(page) > frames) queue.shift();
      return false;
    });
  },
  lru: (string, frames) =>
    string.map((page, at) =>
      [...new Set(string.slice(0, at).reverse())].slice(0, frames).includes(page),
    ),
  clock(string, frames) {
    const queue = [];
    return string.map((page) => {
      const found = queue.find((it) => it.page === page);
      if (found) found.used = true;
      if (found) return true;
      while (queue.length === frames) {
        const oldest = queue.shift();
        if (oldest.used) queue.push({ page: oldest.page, used: false });
      }
      queue.push({ page, used: true });
      return false;
    });
  },
  opt(string, frames) {
    const held = new Set();
    return string.map((page, at) => {
      if (held.has(page)) return true;
      const next = (it) => (string.indexOf(it, at) + 1 || Number.MAX_SAFE_INTEGER) - 1;
      if (held.size === frames) held.delete([...held].sort((a, b) => next(b) - next(a))[0]);
      held.add(page);
      return false;
    });
  },
  mru: evicting((held) => held.toSorted((a, b) => b.used - a.used)[0]),
  lifo: evicting((held) => held.toSorted((a, b) => b.loaded - a.loaded)[0]),
  lfu: evicting((held) => held.toSorted((a, b) => a.uses - b.uses || a.used - b.used)[0]),
  'second-chance'(string, frames) {
    const queue = [];
    return string.map((page) => {
      const found = queue.find((it) => it.page === page);
      if (found) found.used = true;
      while (!found && queue.length === frames) {
        const oldest = queue.shift();
        if (oldest.used) queue.push({ page: oldest.page });
      }
      if (!found) queue.push({ page });
      return Boolean(found);
    });
  },
  random(string, frames) {
    const draw = splitMix64(1n);
    return evicting((held) => held[Number(draw() % BigInt(frames))])(string, frames);
  },
  'working-set': (string, window) =>
    string.map((page, at) => string.slice(Math.max(0, at - window), at).includes(page)),
  linux: (string, frames) => twoLists(string, frames, false),
  mapped: (string, frames) => twoLists(string, frames, true),
};

/** The rules of docs/reclaim.md for clean pages of a file, on arrays whose heads are at index 0. */
function twoLists(string, frames, mapped) {
  const BATCH = 32;
  const [inactive, active] = [[], []];
  const saved = [0, 0];

  function scanInactive() {
    for (let left = Math.min(BATCH, inactive.length); left > 0; left--) {
      const page = inactive.pop();
      if (!mapped || !page.used) return true;
      active.unshift({ ...page, used: false });
    }
    return false;
  }

  function demote(pages) {
    for (const page of active.splice(-pages).reverse())
      inactive.unshift(mapped ? { ...page, used: false } : page);
  }

  function evictOne() {
    for (let priority = 12; ; priority = priority === 0 ? 12 : priority - 1) {
      const quotas = [inactive, active].map((list, which) => {
        const total = saved[which] + (list.length >> priority);
        saved[which] = total < BATCH ? total : 0;
        return total - saved[which];
      });
      while (quotas.some(Boolean)) {
        const [first, second] = quotas.map((it) => Math.min(it, BATCH));
        quotas.splice(0, 2, quotas[0] - first, quotas[1] - second);
        if (first && scanInactive()) return;
        if (second && inactive.length < active.length) demote(second);
        else if (second && scanInactive()) return;
      }
    }
  }

  return string.map((number, at) => {
    if (number === string[at - 1]) return true;
    const page = [...inactive, ...active].find((it) => it.number === number);
    if (!page && inactive.length + active.length === frames) evictOne();
    if (!page) inactive.unshift({ number, used: true });
    else if (mapped || !page.used || active.includes(page)) page.used = true;
    else active.unshift({ ...inactive.splice(inactive.indexOf(page), 1)[0], used: false });
    return Boolean(page);
  });
}

const lineOf = (name, frames) =>
  `p: replay ${name === 'mapped' ? `linux ${frames} mapped` : `${name} ${frames}`}`;

/** Mostly a small working set, with some strays. */
const strings = fc
  .tuple(
    fc.integer({ min: 1, max: 90 }),
    fc.array(fc.tuple(fc.nat(999), fc.nat(3)), { minLength: 1, maxLength: 500, size: 'max' }),
  )
  .map(([pages, draws]) =>
    draws.map(([draw, kind]) => draw % (kind ? Math.ceil(pages / 3) : pages)),
  );

test.each(Object.keys(NAIVE))('%s hits and misses as its naive version does', (name) =>
  fc.assert(
    fc.asyncProperty(strings, fc.integer({ min: 1, max: 50 }), async (string, frames) => {
      const text = `set swap 0\nspawn p\nreferences ${string}\n${lineOf('mapped', 3)}\n${lineOf(name, frames)}`;
      const expected = NAIVE[name](string, frames);
      const { counters, failures } = await run(text);
      expect([counters.replay_misses, failures]).toEqual([
        expected.filter((hit) => !hit).length,
        [],
      ]);
    }),
    { seed: SEED, numRuns: 60 },
  ),
);

async function swept(string, trials) {
  const pages = 1 + string.reduce((most, page) => Math.max(most, page));
  const chunks = [Uint32Array.from(string)];
  const sweep = await Sweep.start({ count: string.length, pages, chunks }, trials);
  while (sweep.advance());
  return { misses: sweep.outcomes.map(({ misses }) => misses), lruCurve: sweep.lruCurve };
}

const naiveMisses = (name, string, frames) =>
  NAIVE[name](string, frames).filter((hit) => !hit).length;

test('a sweep counts what the naive versions do', () =>
  fc.assert(
    fc.asyncProperty(strings, fc.integer({ min: 1, max: 50 }), async (string, frames) => {
      const names = Object.keys(NAIVE).filter((name) => name !== 'working-set');
      const trials = names.map((name) =>
        name === 'mapped' ? { policy: 'linux', frames, mapped: true } : { policy: name, frames },
      );
      expect((await swept(string, trials)).misses).toEqual(
        names.map((name) => naiveMisses(name, string, frames)),
      );
    }),
    { seed: SEED, numRuns: 25 },
  ));

test("LRU's one pass gives its misses at every size", () =>
  fc.assert(
    fc.asyncProperty(strings, async (string) => {
      const trials = [1, 1000].map((frames) => ({ policy: 'lru', frames }));
      const { misses, lruCurve } = await swept(string, trials);
      const between = string.map((page, at) => {
        const last = string.slice(0, at).lastIndexOf(page);
        return last < 0 ? Number.POSITIVE_INFINITY : new Set(string.slice(last + 1, at)).size;
      });
      const missesWith = (frames) => between.filter((others) => others >= frames).length;
      expect([...lruCurve]).toEqual(Array.from(lruCurve, (_, index) => missesWith(index + 1)));
      expect(misses).toEqual([missesWith(1), missesWith(1000)]);
    }),
    { seed: SEED, numRuns: 25 },
  ));

/** Phases of loops, streams and hot sets. A sweep takes it in more than one stretch. */
function phased(length) {
  const draw = splitMix64(7n);
  const below = (limit) => Number(draw() % BigInt(limit));
  const string = [];
  while (string.length < length) {
    const [base, width, kind] = [below(300), 1 + below(2 ** (1 + below(8))), below(3)];
    for (let at = 0; at < 400; at++)
      string.push(base + [at % width, below(width), below(3) ? below(width) >> 2 : at][kind]);
  }
  return string;
}

const PHASED = phased(34_000);

// For Linux, this holds core/replay/two_lists.c to the whole of core/reclaim/.
test.each(TRACE_POLICIES)('a sweep of %s counts what a scenario does', async (policy) => {
  const trials = [3, 40, 150, 400].flatMap((frames) =>
    [false, ...(policy.startsWith('linux') ? [true] : [])].map((mapped) => ({
      policy,
      frames,
      mapped,
    })),
  );
  const string = policy.startsWith('linux') ? PHASED.slice(0, 8000) : PHASED;
  const lines = trials.flatMap((trial) => [replayLine(trial), 'sample']);
  const { samples } = await run(
    [...machineFor(policy), 'spawn p', `references ${string}`, ...lines].join('\n'),
  );
  expect((await swept(string, trials)).misses).toEqual(
    samples.map(({ counters }) => counters.replay_misses),
  );
});

const BELADY = [1, 2, 3, 4, 1, 2, 5, 1, 2, 3, 4, 5];

test("Belady's string gives the textbook's misses", async () => {
  const trials = ['fifo', 'lru', 'opt'].flatMap((policy) =>
    [3, 4].map((frames) => ({ policy, frames })),
  );
  const sweep = await Sweep.start(
    { count: 12, pages: 6, chunks: [Uint32Array.from(BELADY)] },
    trials,
  );
  while (sweep.advance());
  expect(sweep.outcomes.map(({ misses }) => misses)).toEqual([9, 10, 10, 8, 7, 6]);
  expect(anomaliesIn(sweep.outcomes)).toEqual([sweep.outcomes.slice(0, 2)]);
});

test('random follows its seed', async () => {
  const trials = [1, 2, 3, 4, 1].map((seed) => ({ policy: 'random', frames: 20, seed }));
  const string = Uint32Array.from({ length: 3000 }, (_, at) => at % 30);
  const sweep = await Sweep.start({ count: 3000, pages: 30, chunks: [string] }, trials);
  while (sweep.advance());
  const misses = sweep.outcomes.map((it) => it.misses);
  expect([new Set(misses).size, misses[4]]).toEqual([4, misses[0]]);
});

test('each reference is a step, which says whether it hit', async () => {
  const events = await eventsOf(`spawn p\nreferences ${BELADY.join(', ')}\np: replay fifo 3`, [
    'reference',
  ]);
  expect(events.map(({ page, hit }) => (hit ? '.' : page)).join('')).toBe('1234125..34.');
});

test('a replay takes nothing from an earlier one, even across batches', async () => {
  const string = Array.from({ length: 3000 }, (_, at) => (at * at) % 97);
  const lines = Object.keys(NAIVE).map((name) => `${lineOf(name, 20)}\nsample`);
  const { samples } = await run(
    `set swap 0\nspawn p\nreferences 5,6\np: replay opt 1\nreferences ${string}\n${lines.join('\n')}`,
  );
  expect(samples.map(({ counters }) => counters.replay_misses)).toEqual(
    Object.values(NAIVE).map((naive) => naive(string, 20).filter((hit) => !hit).length),
  );
});

test.each([
  ['p: replay lru 3', '2:4: there is nothing to replay yet'],
  ['references 1,x,3', '2:14: expected a page number from 0 to 65535, not "x"'],
  ['references ,', 'expected page numbers'],
  ['references 1\np: replay lru 0', '3:15: '],
  ['references 1\np: replay lru 2 mapped', '3:17: only linux'],
  ['references 1\nparallel\np: replay lru 2\nend', '4:4: "replay" cannot be inside a "parallel"'],
])('%j is refused', async (lines, words) => {
  expect(await complaint(`spawn p\n${lines}`)).toContain(words);
});
