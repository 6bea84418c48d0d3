// The lessons as one course.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { toString as textOf } from 'mdast-util-to-string';
import { expect, test } from 'vitest';
import { traceBoth } from '../../lib/check/index.ts';
import { PATCHES } from '../../lib/course/patches.ts';
import { lessonsOf, TRACKS } from '../../lib/course/tracks.ts';
import { everyNode, partsOf } from '../../lib/lesson/index.ts';
import { parseSetup } from '../../lib/link/index.ts';
import { filesUnder } from '../../scripts/lib/files.ts';
import { pairOutlines } from '../../web/engine/pairing.ts';
import { planLesson } from '../../web/pages/lesson/plan.ts';
import { EPISODES, LESSONS } from '../support/course.ts';

const IDS = TRACKS.flatMap(lessonsOf);
const BENCHMARKS = filesUnder('lessons/benchmarks', '.yaml').map((it) => basename(it, '.yaml'));
const FIRST_TRACK = lessonsOf(TRACKS[0]).map((id) => EPISODES.find((it) => it.id === id));

/** What a reader meets, in order. Of a question's explanations, that is the right answer's. */
function proseOf({ lesson, episode }) {
  const parts = partsOf(lesson, episode).flatMap(({ prose, question, recap = [] }) => [
    ...prose,
    ...(question?.prompt ?? []),
    ...(question?.options.flatMap(({ text, correct, feedback }) => [
      ...text,
      ...(correct ? feedback : []),
    ]) ?? []),
    ...recap,
  ]);
  return [...episode.introduction, ...parts, ...episode.afterwords.flatMap(({ prose }) => prose)];
}
const wordsOf = (it) =>
  proseOf(it)
    .map((node) => textOf(node))
    .join(' ')
    .replace(/\s+/g, ' ');

const runs = new Map();
async function outlineOf(lesson) {
  if (!runs.has(lesson)) runs.set(lesson, await traceBoth(lesson.scenario, {}, lesson.compare));
  const [run, twin] = runs.get(lesson);
  return twin ? pairOutlines(run.outline, twin.outline).outline : run.outline;
}

test('each lesson is in one track', () => {
  expect(IDS.toSorted()).toEqual(EPISODES.map(({ id }) => id).sort());
});

test.each(EPISODES)(
  '$id has all that a lesson should, and needs only earlier ones',
  ({ id, episode }) => {
    const { question, aims, needs, era, challenge, afterwords } = episode;
    expect(question).toMatch(/\?$/);
    expect(aims.length).toBeGreaterThan(1);
    expect([era, challenge?.hints[0], challenge?.explanation[0]]).not.toContain(undefined);
    expect(IDS.slice(0, IDS.indexOf(id))).toEqual(expect.arrayContaining(needs));
    expect(needs.length > 0).toBe(id !== IDS[0]);
    const said = Object.fromEntries(afterwords.map(({ title, prose }) => [title, textOf(prose)]));
    expect(said["Linux's rules"]).toMatch(/Linux\s\d\.\d/);
    expect(said['Only in the model']).toBeDefined();
  },
);

test.each(EPISODES)('$id takes no longer than it says, which is at most 15 minutes', async (it) => {
  const { lesson, episode } = it;
  const { stops, chapters } = planLesson(lesson, await outlineOf(lesson), parseSetup({}), episode);
  const questions = chapters.filter(({ question }) => question).length;
  // The method is in docs/lessons.md.
  const minutes =
    wordsOf(it).split(' ').length / 150 + (6 * stops.length + 20 * questions) / 60 + 3;
  expect(minutes).toBeLessThanOrEqual(episode.minutes);
  expect(episode.minutes).toBeLessThanOrEqual(15);
});

test('the first track names its chapters, and the words that exams ask for', () => {
  for (const { episode } of FIRST_TRACK)
    expect(episode.reading.map((it) => it.split(' ')[0])).toEqual(['OSTEP', 'Silberschatz']);
  const defined = FIRST_TRACK.flatMap((it) => everyNode(proseOf(it)))
    .filter(({ type }) => type === 'strong')
    .map((it) => textOf(it).replace(/\s+/g, ' '));
  expect(defined).toEqual(
    expect.arrayContaining([
      'demand paging',
      'minor fault',
      'major fault',
      'temporal locality',
      'working set',
      'thrashing',
      'second chance',
      'internal fragmentation',
      'external fragmentation',
      'effective access time',
      'copy-on-write',
    ]),
  );
});

test.each([
  'VMA',
  'PTE',
  'MMU',
  'TLB',
  'page fault',
  'page walk',
  'system call',
  'zero page',
  'demand paging',
  'copy-on-write',
  'mapcount',
  'context switch',
  'ASID',
  'accessed bit',
  'swap',
  'evict',
  'reclaim',
  'major fault',
  'RSS',
  'PSS',
  'FIFO',
  'LRU',
  'working set',
  'thrashing',
])('in the first track, the paragraph that first says "%s" defines it', (term) => {
  const says = (node) => new RegExp(`\\b${term.replace(' ', '\\s')}`).test(textOf(node));
  const first = FIRST_TRACK.flatMap(proseOf).find(says);
  expect(
    everyNode([first]).some((it) => it.type === 'strong' && says(it)),
    textOf(first),
  ).toBe(true);
});

test('no lesson uses a word of our own where the field has one', () => {
  const ours =
    /\b(mappers?|rights|promot\w+|demot\w+|belts?|laps?|strands?|sweep\w*|holes?|crawl\w*)\b/i;
  expect(EPISODES.flatMap((it) => ours.exec(wordsOf(it))?.[0] ?? [])).toEqual([]);
});

test('each patch has its benchmarks, and its last lesson tells its cost and what came after', () => {
  expect([...PATCHES.flatMap(({ benchmarks }) => benchmarks), 'huge-pages'].sort()).toEqual(
    BENCHMARKS.toSorted(),
  );
  for (const { lessons } of PATCHES) {
    const titles = EPISODES.find(({ id }) => id === lessons.at(-1)).episode.afterwords.map(
      (it) => it.title,
    );
    expect([titles[0], titles.at(-1)]).toEqual(['What it cost', 'What Linux has done since']);
  }
});

const RELEASED = JSON.parse(readFileSync('tests/released/course.json', 'utf8'));

test.each(Object.entries(RELEASED))(
  '%s has the commands and the answers that it was released with',
  (id, { commands, answers }) => {
    const { scenario, parts } = LESSONS[id];
    const lines = scenario
      .split('\n')
      .map((it) => it.trim())
      .filter((it) => it && !/^(\S+: )?expect |^set /.test(it));
    // A read may name its page by an address, and kswapd's naps need a longer pause.
    const plain = (line) =>
      line.replace('read 0x40321e48', 'read heap[0]').replace(/^sleep 500ms$/, 'sleep 50ms');
    expect(lines.slice(0, commands.length).map(plain)).toEqual(commands);
    const now = parts.map(
      ({ question }) =>
        question?.options.map(({ correct }) => (correct ? 'x' : '-')).join('') ?? '',
    );
    expect(now.slice(0, answers.length)).toEqual(answers);
  },
);

test('a position in a lesson that has been split opens in its sequel, at the same command', async () => {
  const lesson = LESSONS['swap-and-oom'];
  const outline = await outlineOf(lesson);
  const planFor = (attributes) => planLesson(lesson, outline, parseSetup(attributes), lesson);
  const titles = ({ chapters }) => [...new Set(chapters.map(({ episode }) => episode.title))];
  expect(titles(planFor({}))).toEqual(['Swap and kswapd']);
  const last = outline.commandEnds.length - 1;
  const linked = planFor({ at: `${last}:oom_kill` });
  expect(titles(linked)).toEqual(['The OOM killer']);
  expect(linked.opening).toBeGreaterThan(outline.commandEnds[last - 1]);
  expect(titles(planFor({ from: '2', to: String(last) }))).toHaveLength(3);
});
