// What the lessons and the glossary say of some words.
import MiniSearch from 'minisearch';
import { type JSX, useMemo } from 'react';
import { lessonTitle } from '../../../lib/course/index.ts';
import type { LessonCard, Passage } from '../../../lib/lesson/index.ts';
import { count } from '../../../lib/text/index.ts';
import { ALL_TERMS } from '../../narration/glossary.ts';
import { useFolder } from './folder.ts';
import { lessonHref } from './Path.tsx';

const [MAX_RESULTS, BEFORE, AFTER] = [12, 70, 150];

const FILES = import.meta.glob<Passage[]>('../../../lessons/*.md', {
  query: '?passages',
  import: 'default',
  eager: true,
});
const NO_CARDS: readonly LessonCard[] = [];

/** A lesson of the folder replaces ours of the same id. */
function indexOf(folder: readonly LessonCard[]): { index: MiniSearch; passages: Passage[] } {
  const passages = [
    ...ALL_TERMS.map(([title, text]) => ({ lesson: undefined, part: 0, title, text })),
    ...folder.flatMap((it) => it.passages ?? []),
    ...Object.values(FILES)
      .flat()
      .filter(({ lesson }) => !folder.some(({ id }) => id === lesson)),
  ];
  const index = new MiniSearch({
    fields: ['title', 'text'],
    searchOptions: {
      boost: { title: 3 },
      prefix: true,
      fuzzy: (term) => term.length > 5 && 0.2,
      combineWith: 'AND',
    },
  });
  index.addAll(passages.map((it, id) => ({ ...it, id })));
  return { index, passages };
}

/** The words around the first match. */
function Excerpt({ text, terms }: { text: string; terms: readonly string[] }): JSX.Element {
  const words = text.split(/([\p{L}\p{N}]+)/u);
  const matches = (word: string): boolean => terms.includes(word.toLowerCase());
  const first = words.slice(0, Math.max(0, words.findIndex(matches))).join('').length;
  let offset = 0;
  const pieces = words.flatMap((word) => {
    const at = offset;
    offset += word.length;
    if (at < first - BEFORE || at > first + AFTER) return [];
    return matches(word) ? <mark key={at}>{word}</mark> : word;
  });
  return (
    <p>
      {first > BEFORE && '… '}
      {pieces}
      {text.length > first + AFTER && ' …'}
    </p>
  );
}

export default function Results({ words }: { words: string }): JSX.Element {
  const folder = useFolder() ?? NO_CARDS;
  const { index, passages } = useMemo(() => indexOf(folder), [folder]);
  const found = index.search(words.slice(0, 200));
  const listed = found.length > MAX_RESULTS ? `; the best ${MAX_RESULTS} are listed` : '';
  return (
    <div className="results">
      <p aria-live="polite">
        {found.length > 0
          ? `${count(found.length, 'result')}${listed}.`
          : 'No lesson or term has all of those words.'}
      </p>
      <ol aria-label="Results">
        {found.slice(0, MAX_RESULTS).map(({ id, terms }) => {
          const { lesson, part, title, text } = passages[id] as Passage;
          return (
            <li key={id}>
              {lesson ? (
                <a href={lessonHref(lesson) + (part ? `?goto=${part}` : '')}>
                  {folder.find((it) => it.id === lesson)?.title ?? lessonTitle(lesson)}
                  {part > 0 && ` › ${title}`}
                </a>
              ) : (
                <strong>
                  {title} <small>in the glossary</small>
                </strong>
              )}
              {lesson ? <Excerpt text={text} terms={terms} /> : <p>{text}</p>}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
