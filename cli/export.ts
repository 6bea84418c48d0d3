// `mmscope export`: one HTML file that works offline.
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { lessonTitle } from '../wasm/src/lesson/cards.ts';
import { findLesson } from '../wasm/src/lesson/catalogue.ts';
import { looksLikeLesson } from '../wasm/src/lesson/lesson.ts';
import { parseLesson } from '../wasm/src/lesson/parse.ts';
import { compile, type Overrides } from '../wasm/src/scenario/compile.ts';
import { standalonePage } from '../wasm/src/share/html.ts';
import { refuseUnknownEvent, stepsOf } from '../wasm/src/share/position.ts';
import { type Attributes, formatSettings, parseSetup } from '../wasm/src/share/setup.ts';
import { Timeline } from '../wasm/src/timeline.ts';
import { fileError, UsageError, withFile } from './input.ts';

interface Options extends Attributes {
  readonly output: string;
  readonly set?: Overrides;
}

/** Runs the scenario as the page will, so that its mistakes show now and not in the lecture. */
async function checkedPage(
  title: string,
  scenario: string,
  attributes: Attributes,
): Promise<string> {
  const setup = parseSetup(attributes);
  for (const position of [setup.from, setup.to, setup.at]) refuseUnknownEvent(position);
  const timeline = await Timeline.whole(compile(scenario, setup.settings));
  stepsOf(timeline.outline(), setup);
  return standalonePage(
    title,
    attributes,
    readFileSync(new URL('mmscope.js', import.meta.url), 'utf8'),
  );
}

function pageOf(source: string, attributes: Attributes): Promise<string> {
  if (lessonTitle(source) || (/^\w[\w-]*$/.test(source) && !existsSync(source))) {
    const { title, scenario } = findLesson(source);
    return checkedPage(title, scenario, { ...attributes, lesson: source });
  }
  return withFile(source, (text) => {
    const lesson = looksLikeLesson(text) ? parseLesson(text) : undefined;
    return checkedPage(lesson?.title ?? basename(source), lesson?.scenario ?? text, {
      ...attributes,
      scenario: text,
    });
  });
}

export async function exportPage(
  source: string,
  { output, set = {}, ...attributes }: Options,
): Promise<void> {
  if (existsSync(source) && existsSync(output) && realpathSync(source) === realpathSync(output)) {
    throw new UsageError(`${output}: writing the page here would overwrite its source`);
  }
  const page = await pageOf(source, { ...attributes, settings: formatSettings(set) });
  try {
    writeFileSync(output, page);
  } catch (error) {
    throw fileError(output, error);
  }
  console.log(`Wrote ${output}`);
}
