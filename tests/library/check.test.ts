// The lesson checker, on a run whose every figure can be worked out by hand.
import { expect, test } from 'vitest';
import { askLesson, checkLesson } from '../../lib/check/index.ts';
import { parseLesson } from '../../lib/lesson/index.ts';
import { formatProblem } from '../../lib/text/index.ts';

/** The words go on line 20, in the second part. */
const lesson = (words) => `---
title: T
compare: { arch: i386 }
---
## One
\`\`\`scenario
spawn app
app: mmap heap 4p rw
app: write heap 7
\`\`\`
## Two
\`\`\`scenario
app: fork kid
kid: write heap[1] 9
kid: read heap[5]
expect cow_copies != 77
sleep 1449ms
\`\`\`

${words}
`;

async function verdict(words) {
  const { failures, unverified } = await checkLesson(lesson(words));
  return {
    failures: failures.map((it) => formatProblem(it)),
    unverified: unverified.map((it) => formatProblem(it)),
  };
}

test.each([
  ['5 faults', '6 faults', 'is "pgfault"'],
  ['one', 'two', 'is "pgfault - before.pgfault"'],
  ['four', 'none', 'is "count(part[1].page_fault)"'],
  ['kid', 'app', 'is "page_copied.task"'],
  ['`heap`', '`stack`', 'is "vma_dup.vma"'],
  ['9', '7', 'is "kid.heap[1].frame.value"'],
  ['3', '4', 'is "count(app.heap.each[frame.mapcount == 2])"'],
  ['7 9 7 7', '7 7 7 7', 'is "kid.heap.each.frame.value"'],
  ['SIGSEGV', 'ok', 'is "command[-2].status"'],
  ['0x7ffff7ffb000', '0xb7ffc000', 'is "part[1].command[2].address"'],
  ['0xb7ffc000', '0x7ffff7ffb000', 'is "other.app.heap.address"'],
  ['900 ns', '900 µs', 'is "part[1].frame_cleared[1].ns"'],
  ['1.4 s', '1.5 s', 'is "now"'],
  ['about 1,400 ms', 'about 1,450.0 ms', 'about "now"'],
  ['16 KiB', '16 MiB', 'is "app.rss * 4096"'],
  ['75%', '74%', 'is "3 / kid.rss"'],
  ['2', '1', 'is "page_copied[1].machine.app.heap[1].frame.mapcount"'],
  ['4 pages', '77 pages', 'given'],
])('%s holds, and %s does not: %s', async (right, wrong, mark) => {
  expect(await verdict(`[${right}](${mark})`)).toEqual({ failures: [], unverified: [] });
  const { failures } = await verdict(`So [${wrong}](${mark}).`);
  expect(failures).toEqual([expect.stringMatching(/^20:4: the text says ".*", but /)]);
});

const question = (first, second) => `:::predict
Who copies?

- [${first}] [The parent](if "page_copied.task == 'app'")
- [${second}] [The child](if "page_copied.task == 'kid'")

  It takes [one](is "cow_copies") copy.
- [ ] All 12 of them
:::`;

test('moving the tick to a wrong answer is caught twice', async () => {
  expect(await verdict(question(' ', 'x'))).toEqual({ failures: [], unverified: [] });
  expect((await verdict(question('x', ' '))).failures).toEqual([
    `23:7: the text says "The parent", but page_copied.task == 'app' is false, as it comes to "kid" == "app"`,
    '24:1: the simulator agrees with this answer, but it is not marked "[x]"',
  ]);
});

test('what nothing verifies is named, and a fact does not verify an answer', async () => {
  const { unverified } = await verdict(`Linux 6.1 and 2.6.31, in 2012, on 32-bit x86-64 with \`5\`,
have 1,024 or 0x10 pages, and [17](fact).

:::predict
Well?

- [x] [Yes](fact)
- [ ] No
:::`);
  expect(unverified.map((it) => it.split(';')[0])).toEqual([
    '21:6: nothing verifies 1,024',
    '21:15: nothing verifies 0x10',
    '26:1: nothing verifies this answer',
  ]);
});

test.each([
  ['is "pgfualt"', 'this part has no "pgfualt"; did you mean "pgfault"?'],
  ['is "app.constructor"', 'the process app has no "constructor"'],
  ['is "page_copied[2]"', 'this list has 1, counted from 1, so it has no [2]'],
  ['is "kid.heap[5].frame"', 'that page has no frame'],
  ['is "frame[99999].value"', 'frame 99999 has not been used'],
  ['is "1 +"', 'cannot be read'],
  ['is', 'expected one question'],
  ['is "alert(1)"', 'expected count, sum'],
  ['if "pgfault"', 'expected true or false'],
  ['if "command[1].status != 0"', 'are not the same kind of value'],
])('the mark %s is refused at its place', async (mark, words) => {
  const error = await verdict(`[1](${mark})`).catch((it) => it.message);
  expect(error).toMatch(/^20:1: /);
  expect(error).toContain(words);
});

test('a reader sees only the words of a mark', () => {
  const [{ children }] = parseLesson(lesson('A [*b* 5](is "pgfault").')).parts[1].prose;
  expect(children.map(({ type }) => type)).toEqual(['text', 'emphasis', 'text', 'text']);
});

test('every mark that cannot be read is named, and so is a question that cannot be asked', async () => {
  const error = await verdict('[1](is "a")\n[1](is "b")').catch((it) => it);
  expect(error.problems.map(({ place }) => place.line)).toEqual([20, 21]);
  const { unverified } = await verdict(`::stage{pace=part}\n${question(' ', 'x')}`);
  expect(unverified).toEqual([
    expect.stringMatching(/^11:1: with pace=part this part is one step/),
  ]);
});

test.each([
  ['pgfault', 1, '4'],
  ['kid.heap.each.frame.value', 0, 'a list of 4: 7, 9, 7, 7'],
  ['kid.heap[9].pte', 2, '0'],
  ['app.heap', 1, 'a mapping, with name, address, pages and each'],
])('asked %s in part %i, it says %s', async (query, part, answer) => {
  expect(await askLesson(lesson(''), query, part)).toBe(answer);
});
