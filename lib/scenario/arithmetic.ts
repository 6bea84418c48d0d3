// The {integer arithmetic} that may stand inside any word.
import { didYouMean, fail, type Place, quote } from '../text/index.ts';
import type { Queue, Queues } from './queues.ts';
import { slice, type Word } from './words.ts';

export type Operator = '+' | '-' | '*' | '/' | '%' | '^' | 'min' | 'max';

export type Expression =
  | bigint
  | { readonly slot: number }
  | { readonly lengthOf: Queue; readonly place: Place }
  | { readonly randomBelow: Expression; readonly place: Place }
  | {
      readonly operator: Operator;
      readonly left: Expression;
      readonly right: Expression;
      readonly place: Place;
    };

/** A word's pieces: plain text, and arithmetic that must wait until the scenario runs. */
export type Template = readonly (string | Expression)[];

export interface Scope {
  /** The name in each of the core's slots: of loops and `let`s, oldest first; '' for none. */
  readonly variables: readonly string[];
  readonly parameters: ReadonlyMap<string, bigint>;
  /** None in a line that is worked out before the scenario runs. */
  readonly queues?: Queues;
}

export const NO_SCOPE: Scope = { variables: [], parameters: new Map() };

export const namesIn = ({ variables, parameters }: Scope): string[] => [
  ...variables.filter(Boolean),
  ...parameters.keys(),
];

export const TOO_LARGE = 'this number does not fit in 64 bits';
export const NEGATIVE_POWER = 'a power cannot be negative';
export const DIVIDES_BY_ZERO = 'this divides by zero';

export function queuesOf({ queues }: Scope, place: Place): Queues {
  return queues ?? fail(place, 'no queue exists before the first command');
}

/** Keeps an expression well inside the core's stack. */
const MAX_TOKENS = 128;
/** Normalising a name takes time with the square of its accents. */
const MAX_WORD = 10_000;

export function checked(value: bigint, place: Place): bigint {
  return BigInt.asIntN(64, value) === value ? value : fail(place, TOO_LARGE);
}

export function calculate(left: bigint, operator: Operator, right: bigint, word: Place): bigint {
  if (right === 0n && '/%'.includes(operator)) fail(word, DIVIDES_BY_ZERO);
  const results: Record<Operator, () => bigint> = {
    '+': () => left + right,
    '-': () => left - right,
    '*': () => left * right,
    '/': () => left / right,
    '%': () => left % right,
    min: () => (left < right ? left : right),
    max: () => (left > right ? left : right),
    // Any base but 0, 1 and -1 overflows long before 128, and those repeat in twos.
    '^': () =>
      right < 0n
        ? fail(word, NEGATIVE_POWER)
        : left ** (right > 128n ? 128n + (right % 2n) : right),
  };
  return checked(results[operator](), word);
}

function combine(left: Expression, word: Word, right: Expression): Expression {
  const operator = word.text.toLowerCase() as Operator;
  if (right === 0n && '/%'.includes(operator)) fail(word, DIVIDES_BY_ZERO);
  return typeof left === 'bigint' && typeof right === 'bigint'
    ? calculate(left, operator, right, word)
    : { operator, left, right, place: word };
}

function variable(token: Word, scope: Scope): Expression {
  const slot = scope.variables.lastIndexOf(token.text);
  const hint = (): string =>
    didYouMean(token.text, namesIn(scope)) ||
    `; "repeat N as ${token.text.slice(0, 40)}" makes one`;
  if (slot >= 0) return { slot };
  return (
    scope.parameters.get(token.text) ??
    fail(token, `no loop here has a variable ${quote(token.text)}${hint()}`)
  );
}

class ExpressionParser {
  readonly #braces: Word;
  readonly #scope: Scope;
  readonly #tokens: Word[];

  /** `braces` includes the braces, so the closing one marks the end. */
  constructor(braces: Word, scope: Scope) {
    this.#braces = braces;
    this.#scope = scope;
    this.#tokens = [...braces.text.matchAll(/[\p{L}\p{N}_]+|\S/gu)]
      .slice(1)
      .map(({ 0: text, index }) => slice(braces, index, index + text.length));
    if (this.#tokens.length > MAX_TOKENS)
      fail(braces, `arithmetic is limited to ${MAX_TOKENS} parts`);
  }

  closedBy(closer: string): Expression {
    const value = this.#chain('+-', () => this.#chain('*/%', () => this.#power()));
    const token = this.#take();
    if (token.text === closer) return value;
    return fail(token, `expected +, -, *, /, %, ^ or "${closer}", not ${quote(token.text)}`);
  }

  #chain(operators: string, operand: () => Expression): Expression {
    let value = operand();
    while (operators.includes(this.#peek().text)) value = combine(value, this.#take(), operand());
    return value;
  }

  #power(): Expression {
    if (this.#peek().text === '-') return combine(0n, this.#take(), this.#power());
    const base = this.#atom();
    return this.#peek().text === '^' ? combine(base, this.#take(), this.#power()) : base;
  }

  #length(name: Word): Expression {
    this.#take();
    const lengthOf = queuesOf(this.#scope, name).use(this.#take());
    const closer = this.#take();
    if (closer.text !== ')') fail(closer, `expected ")", not ${quote(closer.text)}`);
    return { lengthOf, place: name };
  }

  #atom(): Expression {
    const token = this.#take();
    if (token.text === '(') return this.closedBy(')');
    if (/^(\d+|0x[\da-f]+)$/i.test(token.text)) return checked(BigInt(token.text), token);
    // Only the bracket makes it a function, so a variable may have the same name.
    const called = this.#peek().text === '(' && token.text.toLowerCase();
    if (called === 'random') return { randomBelow: this.#atom(), place: token };
    if (called === 'length') return this.#length(token);
    if (called === 'min' || called === 'max') {
      this.#take();
      return combine(this.closedBy(','), token, this.closedBy(')'));
    }
    if (/^[\p{L}_]/u.test(token.text)) return variable(token, this.#scope);
    return fail(token, `expected a number or a loop variable, not ${quote(token.text)}`);
  }

  #peek(): Word {
    return this.#tokens[0] ?? this.#braces;
  }

  #take(): Word {
    return this.#tokens.shift() ?? this.#braces;
  }
}

/** Arithmetic on plain numbers and parameters is done here, and becomes text. */
export function parseTemplate(word: Word, scope: Scope): Template {
  if (word.text.length > MAX_WORD) fail(word, `a word is limited to ${MAX_WORD} characters`);
  const parts: (string | Expression)[] = [];
  for (const { 0: text, index } of word.text.matchAll(/\{[^}]*\}|[^{]+/g)) {
    const value = text.startsWith('{')
      ? new ExpressionParser(slice(word, index, index + text.length), scope).closedBy('}')
      : text;
    const part = typeof value === 'bigint' ? String(value) : value;
    if (typeof part === 'string' && typeof parts.at(-1) === 'string')
      parts.push(parts.pop() + part);
    else parts.push(part);
  }
  return parts;
}

/** The word as it would read if all its arithmetic gave `stand`. */
export function spell(template: Template, stand = '0'): string {
  return template.map((part) => (typeof part === 'string' ? part : stand)).join('');
}

export function isLiteral(template: Template): boolean {
  return template.every((part) => typeof part === 'string');
}

/** Whether it could differ between two turns of the loop whose variable is in `slot`. */
export function variesFrom(part: string | Expression, slot: number): boolean {
  if (typeof part !== 'object') return false;
  if ('slot' in part) return part.slot >= slot;
  return !('operator' in part) || variesFrom(part.left, slot) || variesFrom(part.right, slot);
}
