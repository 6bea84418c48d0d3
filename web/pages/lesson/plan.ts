// Which steps belong to which part of a lesson.
import type { Lesson, Part, View } from '../../../lib/lesson/index.ts';
import { commandAt, type Outline } from '../../../lib/timeline/index.ts';
import { chooseStops } from '../../figure/player/stops.ts';
import type { ScriptLine } from '../../figure/Script.tsx';

export interface Chapter extends Part {
  /** Its first and last stops, as steps. */
  readonly first: number;
  readonly last: number;
  readonly code: readonly ScriptLine[];
}

export interface Plan {
  readonly stops: Uint32Array;
  readonly chapters: readonly Chapter[];
}

/** `expect` lines keep a lesson's answers true, so showing them would give those away. */
const isHidden = (text: string): boolean => /^\s*(\S+\s*:\s*)?expect\s|^\s*$/i.test(text);

export const visibleScenario = ({ scenario }: Lesson): string =>
  `${scenario
    .split('\n')
    .filter((text) => !isHidden(text))
    .join('\n')}\n`;

export function planLesson(
  lesson: Lesson,
  outline: Outline,
  views: readonly View[] | undefined,
): Plan {
  const parts = lesson.parts.map((part) => ({ ...part, views: views ?? part.views }));
  const source = lesson.scenario.split('\n').map((text, index) => ({ text, line: index + 1 }));
  const partAt = (line: number): Part | undefined => parts.findLast((part) => part.line < line);
  const stops = chooseStops(outline, partAt);
  const chapters = parts.flatMap((part) => {
    const own = stops.filter(
      (step) => partAt(outline.commandLines[commandAt(outline, step)] ?? 0) === part,
    );
    const code = source.filter(({ text, line }) => !isHidden(text) && partAt(line) === part);
    const [first, last] = [own[0], own.at(-1)];
    return first === undefined || last === undefined ? [] : [{ ...part, first, last, code }];
  });
  return { stops, chapters };
}
