// From a scenario's text to what the core is given: its settings and its program.
import { didYouMean, fail, InputError, MAX_PROBLEMS, type Problem, quote } from '../text/index.ts';
import { NO_SCOPE } from './arithmetic.ts';
import type { Command } from './commands.ts';
import { Emitter, type Origin } from './emit.ts';
import { isTeaching } from './geometry.ts';
import { checkNames } from './names.ts';
import { parseScenario } from './parse.ts';
import {
  type Assignment,
  parseAssignment,
  resolveSettings,
  SETTING_NAMES,
  type Settings,
} from './settings.ts';
import { commandsOf, type Statement } from './statements.ts';
import { checkCommandsFor } from './teaching-commands.ts';
import { COUNT, parseQuantity } from './values.ts';
import type { Word } from './words.ts';
import { refuseEndlessWork } from './work.ts';

export interface Program {
  readonly settings: Settings;
  /** Each `param`, with the value in force. */
  readonly parameters: Readonly<Record<string, number>>;
  readonly statements: readonly Statement[];
  readonly words: BigInt64Array;
  readonly origins: readonly Origin[];
  readonly warnings: readonly Problem[];
}

/** Settings and parameters that win over the scenario's own, each written as it would be there. */
export type Overrides = Readonly<Record<string, string>>;

const wordOf = (text: string): Word => ({
  text: text.trim(),
  line: 1,
  column: 1,
  length: text.length,
});

/** A mistake in something given from outside has no place in the text. */
function placeless<T>(read: () => T, prefix = ''): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return fail(undefined, prefix + error.problems.map(({ message }) => message).join('; '));
  }
}

function parseParameter(name: string, text: string): bigint {
  const value = placeless(() => parseQuantity(wordOf(text), COUNT, NO_SCOPE), `${name}: `);
  return typeof value === 'bigint' ? value : fail(undefined, `${name}: it cannot be random`);
}

function parseOverride(key: string, value: string, parameters: readonly string[]): Assignment {
  const known = SETTING_NAMES.some((name) => name === key.trim().toLowerCase());
  if (!known && parameters.length > 0) {
    const hint = didYouMean(key, [...parameters, ...SETTING_NAMES]);
    fail(undefined, `expected a setting or a parameter, not ${quote(key)}${hint}`);
  }
  const assignment = placeless(() => parseAssignment(wordOf(key), wordOf(value), NO_SCOPE));
  return { ...assignment, place: undefined };
}

function setTwice(assignments: readonly Assignment[]): Problem[] {
  const lines = new Map<string, number | undefined>();
  return assignments
    .flatMap(({ name, place }) => {
      const earlier = lines.get(name);
      lines.set(name, place?.line);
      const message = `${name} is set twice, and this value replaces that of line ${earlier}`;
      return earlier ? [{ place, message }] : [];
    })
    .slice(0, MAX_PROBLEMS);
}

/** A parameter may have a setting's name, or each new setting would break some older scenarios. */
function hiddenSettings(
  parameters: readonly string[],
  assignments: readonly Assignment[],
): Problem[] {
  return SETTING_NAMES.filter(
    (name) => parameters.includes(name) && !assignments.some((it) => it.name === name),
  ).map((name) => ({
    message: `${name} is a parameter here, so a value from outside goes to that and not to the setting; "set ${name} {${name}}" would pass it on`,
  }));
}

function refuseUnsupported(commands: readonly Command[], { reclaim, allocator }: Settings): void {
  const block = commands.find(({ verb }) => verb === 'alloc_pages' || verb === 'free_pages');
  if (block && allocator !== 'buddy')
    fail(block.place, `${block.verb} needs "set allocator buddy"`);
  const command = commands.find(({ modern }) => modern);
  if (command && reclaim !== '6.1')
    fail(
      command.place,
      `${command.modern} needs "set reclaim 6.1", but this machine's reclaim is that of Linux ${reclaim}`,
    );
}

/** Throws an InputError that lists what is wrong with the text. */
export function compile(text: string, overrides: Overrides = {}): Program {
  const given = new Map(Object.entries(overrides).map(([key, value]) => [key.trim(), value]));
  const { assignments, parameters, statements } = parseScenario(text, (name) => {
    const value = given.get(name);
    given.delete(name);
    return value === undefined ? undefined : parseParameter(name, value);
  });
  const settings = resolveSettings([
    ...assignments,
    ...[...given].map(([key, value]) => parseOverride(key, value, [...parameters.keys()])),
  ]);
  checkCommandsFor(settings, commandsOf(statements));
  checkNames(commandsOf(statements), isTeaching(settings));
  refuseUnsupported(commandsOf(statements), settings);
  refuseEndlessWork(statements);
  const emitter = new Emitter(isTeaching(settings));
  emitter.program(statements);
  return {
    settings,
    parameters: Object.fromEntries([...parameters].map(([name, value]) => [name, Number(value)])),
    statements,
    words: BigInt64Array.from(emitter.words),
    origins: emitter.origins,
    warnings: [...setTwice(assignments), ...hiddenSettings([...parameters.keys()], assignments)],
  };
}
