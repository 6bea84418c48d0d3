// The challenge directive, its judge, and attempts to cheat each challenge of ours.
import { expect, test } from 'vitest';
import { tryChallenge } from '../../lib/check/challenge.ts';
import { checkLesson, solutionOf, startOf } from '../../lib/check/index.ts';
import { parseLesson } from '../../lib/lesson/index.ts';
import { InputError } from '../../lib/text/index.ts';
import { EPISODES } from '../support/course.ts';

const fenced = (lang, text) => `\`\`\`${lang}\n${text}\n\`\`\`\n`;

/** The challenge starts at line 8. */
function lessonWith({
  goal = 'count(page_fault) == 2',
  limits = 'allow="p: write, repeat, spawn" lines=3',
  start = 'p: write h[0]',
  solution = 'p: write h',
  after = '',
  words = 'Two faults',
} = {}) {
  return `---\ntitle: T\n---\n## One\n${fenced('scenario', 'spawn q')}:::challenge{views="memory"}
Do it.

- [${words}](goal "${goal}")

${fenced('scenario', 'spawn p\np: mmap h 2p rw')}${fenced(`edit ${limits}`, start)}${after}
> A hint.

${fenced('solution', solution)}
Why.
:::
`;
}

const describeAll = (problems) =>
  problems.map(({ place, message }) => `${place?.line}: ${message}`).join('\n');

/** "passes", "fails", or why it was not run. */
async function outcome(challenge, edits) {
  try {
    const { judgements } = await tryChallenge(challenge, edits);
    return judgements.every(({ met }) => met) ? 'passes' : 'fails';
  } catch (error) {
    if (error instanceof InputError) return describeAll(error.problems);
    throw error;
  }
}

async function complaint(text) {
  try {
    const { failures, warnings, unverified } = await checkLesson(text);
    return describeAll([...failures, ...warnings, ...unverified]);
  } catch (error) {
    return describeAll(error.problems);
  }
}

test("a challenge's scenario is no part of its lesson's", async () => {
  const { scenario, challenge } = parseLesson(lessonWith());
  expect(scenario.trim()).toBe('spawn q');
  expect([startOf(challenge), solutionOf(challenge), challenge.hints.length]).toEqual([
    ['p: write h[0]'],
    ['p: write h'],
    1,
  ]);
  expect(await complaint(lessonWith())).toBe('');
});

test.each([
  [{ start: 'p: write h' }, '8: the start of this challenge already meets every goal'],
  [
    { solution: 'p: write h[1]' },
    '11: the solution does not meet count(page_fault) == 2: it is false, as it comes to 1 == 2',
  ],
  [
    { goal: 'pgfault == 0', solution: 'spawn r' },
    '8: this challenge is solved by deleting every line',
  ],
  [
    { goal: 'pgfalt == 2' },
    '11: the solution does not meet pgfalt == 2: the lesson has no "pgfalt"',
  ],
  [{ solution: 'p: read h' }, '24: in this challenge, a line here must start with "p: write"'],
  [{ start: 'p: write nothing' }, '18: '],
  [
    { limits: 'allow="p: write, *: raed"' },
    '17: no line can start with "*: raed"; did you mean "read"?',
  ],
  [{ words: '5 faults' }, '11: this goal says 5, but its question compares with 2'],
  [{ after: '## Two' }, '8: expected a ":::" to close this challenge, before line 20'],
  [{ limits: 'lines=3' }, '17: expected the lines that may be written'],
  [{ limits: 'alow="p: write"' }, '17: expected an attribute of edit'],
  [{ limits: 'allow=p: write' }, '17: expected allow="…" or lines=N, not "write"'],
  [{ limits: 'allow="p: write" lines=0' }, '17: expected lines to be 1 to 100'],
  [{ after: fenced('edit allow="p: read"', '') }, '20: expected a solution block'],
])('check finds the fault in %j', async (change, says) => {
  expect(await complaint(lessonWith(change))).toContain(says);
});

test.each([
  ['p : WRITE h # in any case, with a comment', 'passes'],
  ['\r\n\r\nrepeat 2 as i\r\n  p: write h[{i}]\r\nend\r\n', 'passes'],
  [
    'p: write h[0]\np: write h[0]\np: write h[0]\np: write h[1]',
    '6: this challenge allows 3 lines here',
  ],
  ['set cpus 1', '3: in this challenge, a line here must start with'],
  ['expect pgfault == 0', '3: in this challenge, a line here must start with'],
  ['p: write h\rp: exit', '4: in this challenge, a line here must start with'],
  ['spawn: exit', '3: in this challenge, a line here must start with'],
  ['repeat 0', '3: expected an "end" for this block'],
  ['end\nrepeat 1', '3: this "end" belongs to no block of yours'],
])('the attempt %j: %s', async (edit, says) => {
  expect(await outcome(parseLesson(lessonWith()).challenge, [edit])).toContain(says);
});

test("a process's name cannot stand in for an event", async () => {
  const { challenge } = parseLesson(lessonWith({ goal: 'count(page_fault) == 1' }));
  expect(await outcome(challenge, ['spawn page_fault'])).toBe('fails');
});

test.each(EPISODES)(
  '$id is not passed by doing nothing, or by changing the rules',
  async ({ episode: { challenge } }) => {
    for (const cheat of [
      '',
      'set cpus 1',
      'set ram 1G',
      'expect pgfault >= 0',
      'if 0 == 1',
      'repeat 0',
      'end',
    ]) {
      for (const edits of [
        startOf(challenge).fill(cheat),
        startOf(challenge).map((it) => `${cheat}\n${it}`),
      ])
        expect(await outcome(challenge, edits), cheat).not.toBe('passes');
    }
  },
);

/** Each keeps to its challenge's rules, but dodges its point. */
const DODGES = [
  ['why-virtual-memory', 'ann: write x[1]\nbob: write x[0]\nbob: write x[1]'],
  ['translating-an-address', 'app: write all[4105]'],
  [
    'page-table-levels',
    'app: mmap a 1p rw\napp: mmap b 1p rw\napp: mmap c 1p rw\napp: mmap d 1p rw',
  ],
  ['first-page-fault', 'app: write heap[0:3]'],
  [
    'first-page-fault',
    'app: write heap[0]\napp: write heap[9]\napp: write heap[9]\napp: write heap[9]',
  ],
  ['zero-page', 'app: write heap[0]\napp: read heap[3]\napp: read heap[4]\napp: read heap[5]'],
  ['fork-and-cow', 'parent: write heap[0] 42\nparent: fork a\nparent: fork b'],
  ['memory-use', 'app: fork a\napp: write heap[0]'],
  ['tlb', 'shell: read line'],
  ['page-walk', 'set arch arm64'],
  [
    'page-table-levels',
    'app: mmap a 4p rw at=0x10300000\napp: mmap b 1p r\napp: mmap c 1p r\napp: mmap d 1p r at=0x30000000',
  ],
  ['cache-colours', 'q: mmap view 1p rw shared file=data offset=2p hint=0x20004000'],
  ['minor-and-major-faults', 'let reads 29999'],
  ['first-page-fault', `${'app: write heap[0]\n'.repeat(6)}app: write heap[9]\napp: write heap[9]`],
  ['thousand-children', 'child7: write heap\nserver: mmap heap 1p rw shared\nserver: write heap'],
  ['two-lists', 'ann: pread notes 1p 2p\nann: pread notes 0p 3p'],
  ['minor-and-major-faults', 'let reads 100000'],
  ['textbook-to-linux', 'references 1,2,3,1,4,1,5,1,6,1,7,1,8,1,9,1'],
  ['optimum-and-clock', `references ${'1,2,3,4,'.repeat(5)}1`],
  ['second-chance', 'references 1,2,1,2,1,2'],
  ['working-set', 'let block 1'],
  ['working-set', 'let block 97'],
  ['working-set', 'let block 25'],
  ['vmas', 'app: mprotect buf[1] r\napp: mprotect buf[2] r'],
  ['mapping-files', 'ann: mmap view 2p rw shared file=data\nbob: mmap view 2p r shared file=data'],
  ['reverse-map', 'parent: fork a\nparent: fork b'],
  ['two-lists', 'ann: pread notes 0p 3p'],
  ['swap-and-oom', 'game: write map 9'],
  ['direct-reclaim', 'game: sleep 1s'],
  ['oom-killer', 'editor: mmap spare 1p rw at=0x10000000'],
  ['one-lock', 'server: mmap heap 1p none\nrepeat 4 as i\nserver: fork w{i}\nend'],
  ['three-locks', 'w5: compute 1ms'],
  ['who-maps-this-page', 'ann: write heap[0:4]\nann: fork bob\nann: fork cat'],
  ['mapping-by-object', 'bob: mmap part 1p r file=lib offset=6p at=0x20003000'],
  ['why-pages-are-zeroed', 'eve: mmap buf 9p rw\neve: touch buf\neve: read buf'],
  ['owner-rule', 'eve: mmap buf 1p rw nozero\neve: write buf\neve: write buf\neve: write buf'],
  ['thousand-children', 'child7: write heap\nserver: mmap heap 1p rw'],
  ['finding-a-hole', 'app: munmap b'],
  ['cache-colours', 'q: mmap view 1p rw shared file=data offset=2p'],
];

test.each(DODGES)('%s is not passed by %j', async (id, edit) => {
  const { challenge } = EPISODES.find((it) => it.id === id).episode;
  expect(await outcome(challenge, [edit])).toBe('fails');
});

test.each([
  [
    'one-lock',
    'server: mmap heap 1p rw at=0x10000000\nserver: write heap\nrepeat 4 as i\nserver: fork w{i}\nw{i}: mmap heap 1p rw\nend',
  ],
  ['working-set', 'let block 32'],
  ['minor-and-major-faults', 'let reads 28167'],
  ['why-pages-are-zeroed', 'eve: mmap buf 100p rw nozero\neve: touch buf\neve: read buf'],
])('%s is passed by following its hints: %j', async (id, edit) => {
  const { challenge } = EPISODES.find((it) => it.id === id).episode;
  expect(await outcome(challenge, [edit])).toBe('passes');
});
