// Format 1 of links and drafts dates from when no mapping was ever refused for its size.
// A text of that time that could now be refused gets the line that keeps it as it was.
import { episodesOf, looksLikeLesson, parseLesson } from '../lesson/index.ts';
import { compile, mayBeRefused, type Overrides } from '../scenario/index.ts';
import { InputError, splitLines } from '../text/index.ts';
import { unpackLink } from './link.ts';
import { type Attributes, parseSettings } from './setup.ts';

const LINE = 'set overcommit always';

/** A text with a mistake is left for its owner, who is shown the mistake. */
function unlessMistaken<T>(otherwise: T, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return otherwise;
    throw error;
  }
}

/** The index of the line that it must go before. Nothing if it is not needed. */
function placeIn(scenario: string, machines: readonly Overrides[]): number[] {
  const lines = splitLines(scenario);
  if (lines.some((line) => /^\s*set\s+overcommit\s/i.test(line))) return [];
  const needed = machines.some((it) =>
    unlessMistaken(false, () => mayBeRefused(compile(scenario, it))),
  );
  return needed ? [lines.findIndex((line) => !/^\s*(#|$)/.test(line))] : [];
}

function placesInLesson(text: string, machines: readonly Overrides[]): number[] {
  const lesson = parseLesson(text);
  const all = [...machines, ...machines.map((it) => ({ ...it, ...lesson.compare }))];
  const challenges = episodesOf(lesson).flatMap(({ challenge: { blocks = [] } = {} }) => {
    const [first] = blocks;
    const solved = blocks.map(({ text, edit }) => edit?.solution ?? text).join('\n');
    return first && !first.edit && placeIn(solved, [{}]).length > 0 ? [first.line - 1] : [];
  });
  return [...placeIn(lesson.scenario, all), ...challenges];
}

/** For a scenario or a lesson. `machines` are the settings that it is run with. */
export function upgradeText(text: string, machines: readonly Overrides[] = [{}]): string {
  const places = unlessMistaken([], () =>
    (looksLikeLesson(text) ? placesInLesson : placeIn)(text, machines),
  );
  if (places.length === 0) return text;
  return splitLines(text)
    .flatMap((line, at) => (places.includes(at) ? [LINE, line] : [line]))
    .join('\n');
}

/** The attributes of a link of any format, as a link made today would have them. */
export function readLink(query: string): Attributes {
  const { attributes, isOld } = unpackLink(query);
  const { scenario, settings = '', compare = '' } = attributes;
  if (!isOld || scenario === undefined) return attributes;
  const [first, second] = [settings, compare].map((it) =>
    unlessMistaken({}, () => parseSettings(it)),
  );
  return {
    ...attributes,
    scenario: upgradeText(scenario, [{ ...first }, { ...first, ...second }]),
  };
}
