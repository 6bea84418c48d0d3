// What can be told of a benchmark's file, and done to it, without the code that reads it.

const NAMED_SCENARIO = /^(scenario:[^\S\n]+)["']?([\w.-]+\.scn)["']?/m;

/** No scenario has such lines, and a lesson's front matter has neither. */
export const looksLikeBenchmark = (text: string): boolean =>
  /^designs:/m.test(text) && /^sizes:/m.test(text);

export const scenarioNamedIn = (text: string): string | undefined =>
  looksLikeBenchmark(text) ? NAMED_SCENARIO.exec(text)?.[2] : undefined;

/** The file with its scenario inside, on one line, so that every other line keeps its number. */
export const withScenario = (text: string, scenario: string): string =>
  text.replace(NAMED_SCENARIO, (_, key: string) => key + JSON.stringify(`${scenario.trimEnd()}\n`));
