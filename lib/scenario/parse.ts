// From a scenario's text to its statements. A bad line does not hide the next one's mistake.

import { LIMIT } from '../../wasm/index.ts';
import {
  didYouMean,
  fail,
  InputError,
  MAX_PROBLEMS,
  type Problem,
  quote,
  splitLines,
} from '../text/index.ts';
import type { Scope } from './arithmetic.ts';
import type { Command, Syntax } from './commands.ts';
import { parseComparison } from './expect.ts';
import { KEYWORDS, MACHINE_COMMANDS } from './machine-commands.ts';
import { PROCESS_COMMANDS } from './process-commands.ts';
import { Queues } from './queues.ts';
import { type Assignment, parseAssignment } from './settings.ts';
import type { Block, Conditional, Loop, Parallel, Statement } from './statements.ts';
import {
  COUNT,
  type Name,
  parseChoice,
  parseComparand,
  parseName,
  parseQuantity,
  TIME,
} from './values.ts';
import { IDENTIFIER, splitWords, type Word, WordReader } from './words.ts';

export interface Scenario {
  readonly assignments: readonly Assignment[];
  readonly parameters: ReadonlyMap<string, bigint>;
  readonly statements: readonly Statement[];
}

/** Gives a parameter's value from outside, if there is one. */
export type Outside = (name: string) => bigint | undefined;

const keysOf = <T extends object>(table: T): (keyof T)[] => Object.keys(table) as (keyof T)[];
const PROCESS_VERBS = keysOf(PROCESS_COMMANDS);
const OPENING_WORDS = [...keysOf(KEYWORDS), ...keysOf(MACHINE_COMMANDS)];
const isKeyword = (word: string): word is keyof typeof KEYWORDS => Object.hasOwn(KEYWORDS, word);
const isProcessVerb = (word: Word | undefined): boolean =>
  PROCESS_VERBS.some((verb) => verb === word?.text.toLowerCase());

function parseCpu(word: Word): number {
  if (!/^\d{1,2}$/.test(word.text))
    fail(word, `expected the number of a CPU, such as 0, not ${quote(word.text)}`);
  return Number(word.text);
}

function variableName(word: Word): string {
  if (IDENTIFIER.test(word.text)) return word.text;
  return fail(word, `expected a variable's name, such as i, not ${quote(word.text)}`);
}

interface OpenBlock {
  readonly block: Block;
  /** The number of variables in force outside it. */
  readonly outer: number;
  /** Where its next line goes. */
  lines: Statement[];
}

class Parser implements Scenario {
  readonly assignments: Assignment[] = [];
  readonly parameters = new Map<string, bigint>();
  readonly statements: Statement[] = [];
  readonly blocks: OpenBlock[] = [];
  readonly queues = new Queues();
  private variables: readonly string[] = [];
  private readonly outside: Outside;

  constructor(outside: Outside) {
    this.outside = outside;
  }

  line(words: WordReader): void {
    const first = words.optional();
    if (!first) return;
    if (words.peek()?.text === ':') this.processLine(first, words);
    else this.machineLine(first, words);
    words.end();
  }

  private get scope(): Scope {
    return { variables: this.variables, parameters: this.parameters, queues: this.queues };
  }

  /** For the lines that are worked out before anything runs. */
  private get constants(): Scope {
    return { variables: [], parameters: this.parameters };
  }

  private add(statement: Statement): void {
    (this.blocks.at(-1)?.lines ?? this.statements).push(statement);
  }

  private command(
    verb: Command['verb'],
    syntax: Syntax,
    place: Word,
    words: WordReader,
    process?: Name,
  ): void {
    words.usage = syntax.usage;
    this.add({ verb, place, process, ...syntax.parse(words, this.scope) });
  }

  private processLine(first: Word, words: WordReader): void {
    const process = parseName(first, this.scope);
    words.optional();
    const word = words.take('a command, such as mmap, write or fork');
    const verb = parseChoice(word, PROCESS_VERBS, 'a command');
    this.command(verb, PROCESS_COMMANDS[verb], word, words, process);
  }

  private machineLine(first: Word, words: WordReader): void {
    if (!OPENING_WORDS.some((word) => word === first.text.toLowerCase())) {
      if (isProcessVerb(first)) {
        fail(first, `expected a process to run this; did you mean "P: ${first.text} …"?`);
      }
      if (isProcessVerb(words.peek())) {
        const meant = quote(`${first.text.replace(/[;.,]$/, '')}: ${words.peek()?.text}`);
        fail(first, `expected a colon after the process's name; did you mean ${meant}?`);
      }
    }
    const word = parseChoice(first, OPENING_WORDS, 'a command or "PROCESS:"');
    if (isKeyword(word)) {
      words.usage = KEYWORDS[word].usage;
      this[word](first, words);
    } else {
      this.command(word, MACHINE_COMMANDS[word], first, words);
    }
  }

  private refuseLate(word: Word): void {
    if (this.statements.length === 0) return;
    fail(word, `"${word.text.toLowerCase()}" must come before the first other command`);
  }

  private set(first: Word, words: WordReader): void {
    this.refuseLate(first);
    this.assignments.push(
      parseAssignment(words.take('a setting'), words.take('a value'), this.constants),
    );
  }

  private param(first: Word, words: WordReader): void {
    this.refuseLate(first);
    const word = words.take('a name for the parameter');
    const name = variableName(word);
    if (this.parameters.has(name)) fail(word, `there is already a parameter named ${quote(name)}`);
    this.parameters.set(name, 1n); // so that a mistake here is not blamed on its uses too
    const written = words.take('its default');
    const initial = parseQuantity(written, COUNT, this.constants);
    if (typeof initial !== 'bigint') fail(written, 'a parameter cannot be random');
    this.parameters.set(name, this.outside(name) ?? initial);
  }

  private refuseManyVariables(word: Word): void {
    if (this.variables.length <= LIMIT.variables) return;
    fail(word, `at most ${LIMIT.variables} loops and lets can be in force at once`);
  }

  private let(first: Word, words: WordReader): void {
    const { scope } = this;
    const name = variableName(words.take('a name for the variable'));
    // Another `let` of the same name in the same block takes the same slot.
    const { block, outer = 0 } = this.blocks.at(-1) ?? {};
    const known = this.variables.indexOf(name, outer + (block && 'turns' in block ? 1 : 0));
    if (known < 0) this.variables = [...this.variables, name];
    this.refuseManyVariables(first);
    const value = parseQuantity(words.take('a number'), COUNT, scope);
    this.add({ slot: this.variables.lastIndexOf(name), value, word: first });
  }

  private change(first: Word, words: WordReader): void {
    const word = words.take("a variable's name");
    const name = variableName(word);
    const slot = this.variables.lastIndexOf(name);
    if (this.blocks.some(({ block }) => 'turns' in block && block.slot === slot)) {
      fail(word, `${quote(name)} counts a loop's turns, so it cannot be changed`);
    }
    if (slot < 0 && this.parameters.has(name)) {
      fail(word, `${quote(name)} is a parameter, so it cannot be changed; copy it with "let"`);
    }
    if (slot < 0) {
      const hint = didYouMean(name, this.variables.filter(Boolean)) || '; "let" makes one';
      fail(word, `no variable here is named ${quote(name)}${hint}`);
    }
    this.add({
      slot,
      value: parseQuantity(words.take('a number'), COUNT, this.scope),
      word: first,
    });
  }

  /** A block opens even if its line is wrong, so that its "end" is not blamed too. */
  private open(block: Block): void {
    this.add(block);
    const depth = this.blocks.push({ block, outer: this.variables.length, lines: block.body });
    if (depth > LIMIT.loop_depth) {
      fail(block.word, `blocks are limited to ${LIMIT.loop_depth} inside one another`);
    }
  }

  private repeat(word: Word, words: WordReader): void {
    const { scope } = this;
    const loop: Loop = { turns: 0n, slot: this.variables.length, word, body: [] };
    this.open(loop);
    this.variables = [...this.variables, words.peek(2)?.text ?? ''];
    this.refuseManyVariables(word);
    loop.turns = parseQuantity(words.take('the number of turns'), COUNT, scope);
    const as = words.optional();
    if (!as) return;
    parseChoice(as, ['as'], 'a keyword');
    variableName(words.take('a name for the variable'));
  }

  private if(word: Word, words: WordReader): void {
    const test = { left: 0n, comparison: 0n, right: 0n };
    const block: Conditional = { test, slot: this.variables.length, word, body: [], otherwise: [] };
    this.open(block);
    block.test = {
      left: parseComparand(words.take('a number'), this.scope),
      comparison: parseComparison(words),
      right: parseComparand(words.take('a number'), this.scope),
    };
  }

  private else(word: Word): void {
    const open = this.blocks.at(-1);
    if (!open) fail(word, 'this "else" has no "if" before it');
    const { block } = open;
    const opener = `the "${block.word.text.toLowerCase()}" on line ${block.word.line}`;
    if (!('otherwise' in block))
      fail(word, `this "else" belongs to no "if": ${opener} is still open`);
    if (open.lines === block.otherwise) fail(word, `${opener} already has an "else"`);
    open.lines = block.otherwise;
    this.variables = this.variables.slice(0, open.outer);
  }

  private parallel(word: Word, words: WordReader): void {
    const nested = this.blocks.some(({ block }) => 'limit' in block);
    const block: Parallel = { word, limit: 0n, body: [] };
    this.open(block);
    if (nested) fail(word, 'a "parallel" cannot be inside another');
    const keyword = words.optional();
    if (!keyword) return;
    if (parseChoice(keyword, ['for', 'schedule'], 'a keyword') === 'schedule') {
      block.schedule = [];
      for (let cpu = words.optional(); cpu; cpu = words.optional())
        block.schedule.push(parseCpu(cpu));
      return;
    }
    block.limit = parseQuantity(
      words.take('a time, such as 60s'),
      { ...TIME, lowest: 1n },
      this.scope,
    );
  }

  private end(word: Word): void {
    const closed =
      this.blocks.pop() ?? fail(word, 'this "end" has no "repeat", "if" or "parallel" before it');
    this.variables = this.variables.slice(0, closed.outer);
  }
}

export function parseScenario(text: string, outside: Outside = () => undefined): Scenario {
  const parser = new Parser(outside);
  const problems: Problem[] = [];
  for (const [index, line] of splitLines(text).entries()) {
    try {
      parser.line(new WordReader(splitWords(line, index + 1)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (problems.push(...error.problems) >= MAX_PROBLEMS) break;
    }
  }
  if (problems.length > 0) throw new InputError(problems);
  const unclosed = parser.blocks.at(-1)?.block.word;
  if (unclosed) fail(unclosed, `expected an "end" to close this "${unclosed.text.toLowerCase()}"`);
  const misspelt = parser.queues.problems();
  if (misspelt.length > 0) throw new InputError(misspelt.slice(0, MAX_PROBLEMS));
  const { assignments, parameters, statements } = parser;
  return { assignments, parameters, statements };
}
