// Which steps belong to which part of a lesson, and which of them a page shows.
import { type Episode, episodeAt, type Lesson, type Part } from '../../../lib/lesson/index.ts';
import { type Setup, stepsOf } from '../../../lib/link/index.ts';
import { commandAt, lowerBound, type Outline } from '../../../lib/timeline/index.ts';
import { chooseStops, stopAt, stopsIn } from '../../figure/player/stops.ts';
import type { ScriptLine } from '../../figure/Script.tsx';

export interface Chapter extends Part {
  readonly episode: Episode;
  /** Its first and last stops, as steps. */
  readonly first: number;
  readonly last: number;
  readonly code: readonly ScriptLine[];
}

export interface Plan {
  readonly stops: Uint32Array;
  readonly chapters: readonly Chapter[];
  /** The step to open at. */
  readonly opening: number;
  /** What to show in place of the boot: as far on as it can be, and give away no answer. */
  readonly cover: number | undefined;
}

/** `expect` lines keep a lesson's answers true, so showing them would give those away. */
const isHidden = (text: string): boolean => /^\s*(\S+\s*:\s*)?expect\s|^\s*$/i.test(text);

/** As far as the end of a part. */
export function visibleScenario({ scenario }: Lesson, { code }: Chapter): string {
  const lines = scenario.split('\n').slice(0, code.at(-1)?.line);
  return `${lines.filter((text) => !isHidden(text)).join('\n')}\n`;
}

function chaptersOf(
  lesson: Lesson,
  outline: Outline,
  { views }: Setup,
): Pick<Plan, 'stops' | 'chapters'> {
  const parts = lesson.parts.map((part) => ({ ...part, views: views ?? part.views }));
  const source = lesson.scenario.split('\n').map((text, index) => ({ text, line: index + 1 }));
  const partAt = (line: number): Part | undefined => parts.findLast((part) => part.line < line);
  const stops = chooseStops(outline, partAt);
  const chapters = parts.flatMap((part) => {
    const own = stops.filter(
      (step) => partAt(outline.commandLines[commandAt(outline, step)] ?? 0) === part,
    );
    const code = source.filter(({ text, line }) => !isHidden(text) && partAt(line) === part);
    const [first, last, episode] = [own[0], own.at(-1), episodeAt(lesson, part.line)];
    return first === undefined || last === undefined
      ? []
      : [{ ...part, first, last, code, episode }];
  });
  return { stops, chapters };
}

/** An episode starts from the stop at which the one before it ended. */
function rangeOf(
  episode: Episode,
  { stops, chapters }: Pick<Plan, 'stops' | 'chapters'>,
): [number, number] {
  const own = chapters.filter((it) => it.episode === episode);
  return [stops[lowerBound(stops, own[0]?.first ?? 0) - 1] ?? 0, own.at(-1)?.last ?? 0];
}

/**
 * With `alone`, only that episode is shown; but a position in another leads to that one, so a link
 * outlives the splitting of its lesson. A range of steps may cross from one episode to the next.
 */
export function planLesson(lesson: Lesson, outline: Outline, setup: Setup, alone?: Episode): Plan {
  const all = chaptersOf(lesson, outline, setup);
  let range = stepsOf(outline, setup);
  const byItself = alone !== undefined && !setup.from && !setup.to;
  if (byItself) {
    range = rangeOf(alone, all);
    const at = setup.at ? stopAt(outline, all.stops, setup.at) : range[0];
    const home = all.chapters.find(({ last }) => at <= last);
    if (home && (at < range[0] || at > range[1])) range = rangeOf(home.episode, all);
  }
  const stops = stopsIn(all.stops, range);
  const [from = 0, to = 0] = [stops[0], stops.at(-1)];
  const chapters = all.chapters.filter(
    ({ first, last }) => first <= to && (byItself ? last > from : last >= from),
  );
  const named = typeof setup.goto === 'number' ? chapters[setup.goto - 1]?.first : undefined;
  const [lead] = chapters;
  const cover = lead?.question ? lead.first : lead?.last;
  return {
    stops,
    chapters,
    opening: setup.at ? stopAt(outline, stops, setup.at) : (named ?? from),
    cover: setup.guide && cover !== undefined && cover <= to ? cover : undefined,
  };
}
