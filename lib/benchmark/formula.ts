// The arithmetic that turns samples into figures, such as `end.pgsteal - begin.pgsteal`.
import jsep from 'jsep';
import { COUNTER_NAMES, type CounterName, CPU_MODES } from '../../wasm/index.ts';
import { didYouMean, fail, quote, relayed } from '../text/index.ts';

export const TIMES = ['elapsed', ...CPU_MODES] as const;
export type TimeName = (typeof TIMES)[number];

const SUMMARIES = ['min', 'max', 'sum', 'mean', 'deviation'] as const;
export type Summary = (typeof SUMMARIES)[number];

const FUNCTIONS = [...SUMMARIES, 'baseline'] as const;

const OPERATORS = ['+', '-', '*', '/'] as const;
export type Operator = (typeof OPERATORS)[number];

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

export const countersIn = (formula: Formula): CounterName[] => [
  ...new Set(partsOf(formula).flatMap((part) => (part.is === 'counter' ? [part.name] : []))),
];

export const samplesIn = (formula: Formula): Which[] =>
  partsOf(formula).flatMap((part) => ('sample' in part ? [part.sample] : []));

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

function refuse(wanted: string, word: string, candidates: readonly string[] = []): never {
  const found = word ? `, not ${quote(word)}${didYouMean(word, candidates)}` : '';
  return fail(undefined, `expected ${wanted}${found}`);
}

/** To jsep `true` and `this` are words of JavaScript's, but here they can only be names. */
function nameOf(node: jsep.Expression): string {
  return node.type === 'ThisExpression' ? 'this' : String(node.name ?? node.raw ?? '');
}

function sampleOf(node: jsep.Expression, { samples }: Vocabulary): Which {
  if (node.type === 'MemberExpression' && node.computed) {
    const { object, property } = node as jsep.MemberExpression;
    if (nameOf(object) !== 'sample') refuse('"sample" before "["', nameOf(object), ['sample']);
    if (!/^[1-9]\d*$/.test(nameOf(property))) refuse("a sample's number, from 1", nameOf(property));
    return { number: Number(property.value) };
  }
  const name = nameOf(node);
  if (name === 'previous') return { back: 1 };
  return samples.includes(name)
    ? { name }
    : refuse('a sample of the scenario', name, [...samples, 'previous']);
}

function member({ object, property, computed }: jsep.MemberExpression, known: Vocabulary): Formula {
  if (computed) refuse('"." and a counter or a time after "]"', '');
  const word = nameOf(property);
  return (
    reading(word, sampleOf(object, known)) ??
    refuse('a counter or a time', word, [...COUNTER_NAMES, ...TIMES])
  );
}

function call({ callee, arguments: given }: jsep.CallExpression, known: Vocabulary): Formula {
  const name =
    FUNCTIONS.find((it) => it === nameOf(callee)) ??
    refuse(`a function (${FUNCTIONS.join(', ')})`, nameOf(callee), FUNCTIONS);
  if (!given[0] || given[1]) return refuse(`one formula in ${name}( )`, '');
  const of = convert(given[0], known);
  return name === 'baseline' ? { is: name, of } : { is: 'summary', name, of };
}

function named(word: string, { parameters, formulas }: Vocabulary): Formula {
  if (parameters.includes(word)) return { is: 'parameter', name: word };
  if (word === 'n') return { is: 'n' };
  const names = [...parameters, ...formulas.keys(), ...COUNTER_NAMES, ...TIMES];
  return (
    formulas.get(word) ??
    reading(word, { back: 0 }) ??
    refuse('a number, a counter, a time or a parameter', word, names)
  );
}

function convert(expression: jsep.Expression, known: Vocabulary): Formula {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'MemberExpression') return member(node, known);
  if (node.type === 'CallExpression') return call(node, known);
  if (node.type === 'Literal' && typeof node.value === 'number')
    return { is: 'number', value: node.value };
  if (node.type === 'UnaryExpression' && node.operator === '-')
    return { is: '-', left: { is: 'number', value: 0 }, right: convert(node.argument, known) };
  if (node.type === 'Compound' && node.body[1]) refuse('+, -, * or / between two values', '');
  if (node.type !== 'BinaryExpression') return named(nameOf(node), known);
  const is = OPERATORS.find((it) => it === node.operator) ?? refuse('+, -, * or /', node.operator);
  return { is, left: convert(node.left, known), right: convert(node.right, known) };
}

function syntaxOf(text: string): jsep.Expression {
  // jsep recurses, so a formula of nothing but brackets must not reach it.
  if ((text.match(/[\p{L}\p{N}_]+|\S/gu)?.length ?? 0) > MAX_PARTS) fail(undefined, TOO_LONG);
  try {
    return jsep(text);
  } catch (error) {
    const reason = relayed((error as Error).message.toLowerCase());
    return fail(undefined, `this formula cannot be read: ${reason}`);
  }
}

/** Throws an InputError with no place: the caller knows where the text came from. */
export function parseFormula(text: string, known: Vocabulary): Formula {
  const formula = convert(syntaxOf(text), known);
  return partsOf(formula).length > MAX_PARTS ? fail(undefined, TOO_LONG) : formula;
}
