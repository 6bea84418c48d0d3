// The lessons as one course.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { parseLesson } from '../../lib/lesson/index.ts';
import { filesUnder } from '../../scripts/lib/files.ts';
import { SOURCES } from '../../web/pages/course/sources.ts';

const COURSE = filesUnder('lessons', '.md')
  .map((path) => ({ id: basename(path, '.md'), text: readFileSync(path, 'utf8') }))
  .map((file) => ({ ...file, ...parseLesson(file.text) }))
  .sort((a, b) => a.order - b.order);
const IDS = COURSE.map(({ id }) => id);
const BENCHMARKS = filesUnder('lessons/benchmarks', '.yaml').map((it) => basename(it, '.yaml'));

test('the path runs from the first fault to locks, with no two lessons in one place', () => {
  expect([IDS[0], COURSE.at(-1).unit]).toEqual(['first-page-fault', 'Locks']);
  expect(COURSE.map(({ order }) => order)).toEqual(IDS.map((_, index) => index + 1));
});

test.each(COURSE)('$id has aims, a length and an era, and needs only earlier lessons', (lesson) => {
  const { id, aims, needs, minutes, era, unit, text } = lesson;
  expect(aims.length).toBeGreaterThan(1);
  expect([minutes, era, unit]).not.toContain(undefined);
  expect(IDS.slice(0, IDS.indexOf(id))).toEqual(expect.arrayContaining(needs));
  expect(needs.length > 0).toBe(id !== IDS[0]);
  for (const [, kind, target] of text.matchAll(/\(#\/(lessons|benchmarks)\/([\w-]+)/g))
    expect(kind === 'lessons' ? IDS : BENCHMARKS).toContain(target);
});

test('the timeline credits each benchmark to one source', () => {
  expect(SOURCES.flatMap(({ benchmarks }) => benchmarks).sort()).toEqual(BENCHMARKS.toSorted());
  expect(IDS).toEqual(expect.arrayContaining(SOURCES.flatMap(({ lessons }) => lessons)));
});
