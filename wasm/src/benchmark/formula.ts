// The arithmetic that turns samples into figures, such as `end.pgsteal - begin.pgsteal`.
import { COUNTER_NAMES, type CounterName, CPU_MODES } from '../machine-view.ts';
import { didYouMean, fail, quote } from '../problem.ts';

const TIMES = ['elapsed', ...CPU_MODES] as const;
export type TimeName = (typeof TIMES)[number];

const SUMMARIES = ['min', 'max', 'sum', 'mean', 'deviation'] as const;
export type Summary = (typeof SUMMARIES)[number];

const FUNCTIONS = [...SUMMARIES, 'baseline'] as const;

export type Operator = '+' | '-' | '*' | '/';

/** A sample's name, its number among the unnamed ones, or its distance from the current one. */
export type Which =
  { readonly name: string } | { readonly number: number } | { readonly back: 0 | 1 };

export type Formula =
  | { readonly is: 'number'; readonly value: number }
  | { readonly is: 'parameter'; readonly name: string }
  | { readonly is: 'counter'; readonly name: CounterName; readonly sample: Which }
  | { readonly is: 'time'; readonly name: TimeName; readonly sample: Which }
  | { readonly is: 'n' }
  | { readonly is: 'summary'; readonly name: Summary; readonly of: Formula }
  | { readonly is: 'baseline'; readonly of: Formula }
  | { readonly is: Operator; readonly left: Formula; readonly right: Formula };

/** The names that a formula may use, beside those of the counters and the times. */
export interface Vocabulary {
  readonly parameters: readonly string[];
  readonly samples: readonly string[];
  readonly formulas: ReadonlyMap<string, Formula>;
}

/** Named formulas are written out where they are used, so a few lines could make a huge one. */
const MAX_PARTS = 500;
const TOO_LONG = `this formula is too long; the limit is ${MAX_PARTS} parts`;

function partsOf(formula: Formula): Formula[] {
  if ('of' in formula) return [formula, ...partsOf(formula.of)];
  return 'left' in formula
    ? [formula, ...partsOf(formula.left), ...partsOf(formula.right)]
    : [formula];
}

export const usesTime = (formula: Formula): boolean =>
  partsOf(formula).some(({ is }) => is === 'time');

export const usesBaseline = (formula: Formula): boolean =>
  partsOf(formula).some(({ is }) => is === 'baseline');

export const usesSamples = (formula: Formula): boolean =>
  partsOf(formula).some((part) => 'sample' in part);

/** Whether it has a value only at a sample, and not for a run as a whole. */
export function needsSample(formula: Formula): boolean {
  if ('left' in formula) return needsSample(formula.left) || needsSample(formula.right);
  if (formula.is === 'baseline') return needsSample(formula.of);
  return formula.is === 'n' || ('sample' in formula && 'back' in formula.sample);
}

function reading(word: string, sample: Which): Formula | undefined {
  const counter = COUNTER_NAMES.find((it) => it === word);
  const time = TIMES.find((it) => it === word);
  return counter
    ? { is: 'counter', name: counter, sample }
    : time && { is: 'time', name: time, sample };
}

class Parser {
  readonly #tokens: string[];
  readonly #known: Vocabulary;

  constructor(text: string, known: Vocabulary) {
    this.#tokens = [...(text.match(/\d+(?:\.\d+)?|[\p{L}_][\p{L}\p{N}_]*|\S/gu) ?? [])];
    this.#known = known;
    if (this.#tokens.length > MAX_PARTS) fail(undefined, TOO_LONG);
  }

  /** A sum, and then that token; '' is the end of the text. */
  closedBy(closer: string): Formula {
    const formula = this.#chain(['+', '-'], () => this.#chain(['*', '/'], () => this.#atom()));
    this.#expect(closer, `+, -, *, / or ${closer ? quote(closer) : 'the end'}`);
    return formula;
  }

  #take(): string {
    return this.#tokens.shift() ?? '';
  }

  #refuse(token: string, wanted: string, candidates: readonly string[] = []): never {
    const found = token
      ? `not ${quote(token)}${didYouMean(token, candidates)}`
      : 'but the formula ends';
    return fail(undefined, `expected ${wanted}, ${found}`);
  }

  #expect(wanted: string, description = quote(wanted)): void {
    const token = this.#take();
    if (token !== wanted) this.#refuse(token, description);
  }

  #chain(operators: readonly Operator[], operand: () => Formula): Formula {
    let left = operand();
    while (operators.some((it) => it === this.#tokens[0])) {
      left = { is: this.#take() as Operator, left, right: operand() };
    }
    return left;
  }

  #atom(): Formula {
    const token = this.#take();
    if (token === '(') return this.closedBy(')');
    if (token === '-') return { is: '-', left: { is: 'number', value: 0 }, right: this.#atom() };
    if (/^\d/.test(token)) return { is: 'number', value: Number(token) };
    if (this.#tokens[0] === '(') return this.#call(token);
    if (this.#tokens[0] !== '.' && this.#tokens[0] !== '[') return this.#name(token);
    const sample = this.#sample(token);
    this.#expect('.');
    const word = this.#take();
    return (
      reading(word, sample) ??
      this.#refuse(word, 'a counter or a time', [...COUNTER_NAMES, ...TIMES])
    );
  }

  #call(token: string): Formula {
    const name = FUNCTIONS.find((it) => it === token);
    if (!name) return this.#refuse(token, `a function (${FUNCTIONS.join(', ')})`, FUNCTIONS);
    this.#take();
    const of = this.closedBy(')');
    return name === 'baseline' ? { is: name, of } : { is: 'summary', name, of };
  }

  #sample(token: string): Which {
    const { samples } = this.#known;
    if (token === 'previous') return { back: 1 };
    if (samples.includes(token)) return { name: token };
    if (token !== 'sample')
      this.#refuse(token, 'a sample of the scenario', [...samples, 'previous']);
    this.#expect('[');
    const number = this.#take();
    if (!/^[1-9]\d*$/.test(number)) this.#refuse(number, "a sample's number, from 1");
    this.#expect(']');
    return { number: Number(number) };
  }

  #name(token: string): Formula {
    const { parameters, formulas } = this.#known;
    if (parameters.includes(token)) return { is: 'parameter', name: token };
    if (token === 'n') return { is: 'n' };
    const names = [...parameters, ...formulas.keys(), ...COUNTER_NAMES, ...TIMES];
    return (
      formulas.get(token) ??
      reading(token, { back: 0 }) ??
      this.#refuse(token, 'a number, a counter, a time or a parameter', names)
    );
  }
}

/** Throws an InputError with no place: the caller knows where the text came from. */
export function parseFormula(text: string, known: Vocabulary): Formula {
  const formula = new Parser(text, known).closedBy('');
  return partsOf(formula).length > MAX_PARTS ? fail(undefined, TOO_LONG) : formula;
}
