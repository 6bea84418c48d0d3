// Holds a lesson to the simulator: its `expect` lines, its figures and its answers.
import type { Challenge, Lesson } from '../lesson/index.ts';
import { episodeAt, episodesOf, parseLesson, readLesson } from '../lesson/index.ts';
import {
  fail,
  hex,
  InputError,
  type Problem,
  printable,
  quote,
  startOfLine,
} from '../text/index.ts';
import { doubtsOn, proveChallenge, type Tried } from './challenge.ts';
import { type Answer, type Claim, claimsOf } from './claims.ts';
import { readFigure, roundsTo } from './figure.ts';
import { brokenLinks, type Known } from './links.ts';
import { ask, type QueryObject, scalarOf, show, truthOf, whyFalse } from './query.ts';
import { traceBoth } from './run.ts';
import { scopesOf, type Traced } from './scopes.ts';

export interface Verdict {
  readonly failures: readonly Problem[];
  /** Numbers and answers that say nothing of how to verify them. */
  readonly unverified: readonly Problem[];
  /** Near misses of directives, links that lead nowhere, and settings given twice. */
  readonly warnings: readonly Problem[];
  /** How many were put to the simulator, and how many are marked as coming from elsewhere. */
  readonly figures: number;
  readonly answers: number;
  readonly facts: number;
  readonly challenges: number;
}

const asksSimulator = ({ kind }: Claim): boolean => kind !== 'given' && kind !== 'fact';

/** Each returns what is wrong with the claim, if anything is. */
function compare({ kind, text, query }: Claim, scope: QueryObject): string | undefined {
  if (kind === 'if')
    return truthOf(ask(query, scope))
      ? undefined
      : `${printable(query)} is false${whyFalse(query, scope)}`;
  const value = scalarOf(ask(query, scope));
  if (typeof value !== 'number')
    return String(value).toLowerCase() === text.toLowerCase()
      ? undefined
      : `${printable(query)} is ${quote(String(value))}`;
  const figure =
    readFigure(text) ??
    fail(undefined, `expected a number in ${quote(text)}, since ${printable(query)} is one`);
  if (roundsTo(value, figure, kind === 'about')) return undefined;
  return `${printable(query)} is ${text.includes('0x') ? hex(value) : value}`;
}

function findGiven({ text }: Claim, lines: readonly string[]): string | undefined {
  const { number } = readFigure(text) ?? fail(undefined, `expected a number in ${quote(text)}`);
  const written = lines.flatMap(
    (line) => line.replace(/#.*|.*\bexpect\s.*/, '').match(/\b(0x[\da-f]+|\d+)/gi) ?? [],
  );
  return written.some((it) => Number(it) === number)
    ? undefined
    : 'no scenario line so far has that number';
}

class Judge {
  /** Marks that cannot be read. One does not hide the next. */
  readonly mistakes: Problem[] = [];
  readonly #lesson: Lesson;
  readonly #scopes: readonly QueryObject[];

  readonly #solutions: ReadonlyMap<Challenge, Tried>;

  constructor(
    lesson: Lesson,
    scopes: readonly QueryObject[],
    solutions: ReadonlyMap<Challenge, Tried>,
  ) {
    this.#solutions = solutions;
    this.#lesson = lesson;
    this.#scopes = scopes;
  }

  figure(claim: Claim): Problem[] {
    const wrong = this.#fault(claim);
    return wrong
      ? [{ place: claim.place, message: `the text says ${quote(claim.text)}, but ${wrong}` }]
      : [];
  }

  answer({ correct, claims, place }: Answer): Problem[] {
    if (correct) return claims.flatMap((claim) => this.figure(claim));
    const tested = claims.filter(asksSimulator);
    const holds = tested.length > 0 && tested.every((claim) => !this.#fault(claim));
    return holds
      ? [{ place, message: 'the simulator agrees with this answer, but it is not marked "[x]"' }]
      : [];
  }

  /** A mark in a challenge is about its solution's run, and one in an introduction about the whole lesson's. */
  #subject(line: number): { scope: QueryObject; lines: string[] } {
    const [, tried] = [...this.#solutions].find(([it]) => it.line < line && line <= it.end) ?? [];
    if (tried) return { scope: tried.scope, lines: tried.scenario.split('\n') };
    const { parts, scenario } = this.#lesson;
    const last = parts.findLastIndex((it) => it.line < line);
    const part = (parts[last]?.line ?? -1) < episodeAt(this.#lesson, line).line ? 0 : last + 1;
    const lines = scenario.split('\n').slice(0, part ? parts[part]?.line : undefined);
    return { scope: this.#scopes[part] as QueryObject, lines };
  }

  #fault(claim: Claim): string | undefined {
    const { scope, lines } = this.#subject(claim.place.line);
    try {
      if (claim.kind === 'given') return findGiven(claim, lines);
      return claim.kind === 'fact' ? undefined : compare(claim, scope);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.mistakes.push({ place: claim.place, message: error.message });
      return undefined;
    }
  }
}

const byLine = (a: Problem, b: Problem): number => (a.place?.line ?? 0) - (b.place?.line ?? 0);

async function runLesson(lesson: Lesson): Promise<{ run: Traced; scopes: QueryObject[] }> {
  const [run, twin] = await traceBoth(lesson.scenario, {}, lesson.compare);
  return { run, scopes: scopesOf(lesson.parts, run, twin) };
}

/** A question is asked at its part's first step and judged at its last, so those must differ. */
function unaskable({ parts }: Lesson, { outline }: Traced): Problem[] {
  return parts.flatMap(({ question, pace, line }, index) => {
    const end = parts[index + 1]?.line ?? Number.POSITIVE_INFINITY;
    const commands = outline.commandLines.filter((it) => it > line && it < end).length;
    const samples = outline.samples.filter(({ name, command }) => {
      const own = outline.commandLines[command] ?? 0;
      return name && own > line && own < end;
    });
    const steps = { step: 2, line: commands, sample: samples.length, part: 1 }[pace];
    if (!question || steps > 1) return [];
    const message = `with pace=${pace} this part is one step, so its question is answered before it is asked`;
    return [{ place: startOfLine(line), message }];
  });
}

/** The value of a question, in a part or with 0 in the whole lesson. */
export async function askLesson(text: string, query: string, part: number): Promise<string> {
  const { scopes } = await runLesson(parseLesson(text));
  return show(ask(query, scopes[part] ?? fail(undefined, `there is no part ${part}`)));
}

/** Throws an InputError if the lesson, or a mark in it, cannot be read. Links need `known`. */
export async function checkLesson(text: string, known?: Known): Promise<Verdict> {
  const read = readLesson(text);
  const { lesson } = read;
  const { run, scopes } = await runLesson(lesson);
  const [solutions, unproved] = [new Map<Challenge, Tried>(), [] as Problem[]];
  for (const challenge of episodesOf(lesson).flatMap((it) => it.challenge ?? [])) {
    const { solution, failures } = await proveChallenge(challenge);
    solutions.set(challenge, solution);
    unproved.push(...failures);
  }
  const judge = new Judge(lesson, scopes, solutions);
  const { figures, answers, unmarked } = claimsOf(read.nodes);
  const right = answers.filter(({ correct }) => correct);
  const untested = right.filter(({ claims }) => !claims.some(asksSimulator));
  const facts = figures.filter(({ kind }) => kind === 'fact').length;
  const failures = [
    ...run.outline.unmet,
    ...unproved,
    ...figures.flatMap((it) => judge.figure(it)),
    ...answers.flatMap((it) => judge.answer(it)),
  ];
  if (judge.mistakes.length > 0) throw new InputError(judge.mistakes.sort(byLine));
  return {
    failures: failures.sort(byLine),
    warnings: [
      ...read.warnings,
      ...run.outline.warnings,
      ...[...solutions.keys()].flatMap(doubtsOn),
      ...(known ? brokenLinks(read, known) : []),
    ].sort(byLine),
    unverified: [
      ...unaskable(lesson, run),
      ...untested.map(({ place }) => ({
        place,
        message: 'nothing verifies this answer; write it as [ANSWER](if "…") or [ANSWER](is "…")',
      })),
      ...unmarked.map(({ text: number, place }) => ({
        place,
        message: `nothing verifies ${number}; write [${number}](is "…"), [${number}](given) or [${number}](fact)`,
      })),
    ].sort(byLine),
    figures: figures.length - facts,
    answers: right.length - untested.length,
    facts,
    challenges: solutions.size,
  };
}
