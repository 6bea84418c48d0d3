// The little language in which a lesson asks about its own run. docs/checking.md describes it.
import jsep from 'jsep';
import { didYouMean, fail, hex, listOf, number, quote, relayed } from '../text/index.ts';

export type Scalar = number | string | boolean;
export type Value = Scalar | QueryObject | readonly Value[];

/** A process, a frame, an event… Each field is worked out only when it is asked for. */
export interface QueryObject {
  /** For messages: "a frame". */
  readonly what: string;
  fields(): Readonly<Record<string, () => Value>>;
  /** For one that takes an index of its own kind. */
  item?(index: number): Value;
}

const MAX_LENGTH = 500;
const MAX_SHOWN = 20;
const isList = (value: Value): value is readonly Value[] => Array.isArray(value);
const isObject = (value: Value): value is QueryObject =>
  typeof value === 'object' && !isList(value);
const refuse = (message: string): never => fail(undefined, message);

/** Lists inside lists multiply, so a short question could otherwise run for ever. */
const MAX_WORK = 1_000_000;
/** Of the question at hand. Each is answered without a pause, so no two overlap. */
let work = 0;

export function spend(steps: number): void {
  work += steps;
  if (work > MAX_WORK) refuse(`a question is limited to ${number(MAX_WORK)} steps`);
}

function lookUp(objects: readonly QueryObject[], name: string): Value {
  for (const object of objects) {
    const fields = object.fields();
    const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
    if (!field) continue;
    const value = field();
    spend(isList(value) ? value.length : 1);
    return value;
  }
  const names = objects.flatMap((it) => Object.keys(it.fields()));
  const hint =
    didYouMean(name, names) || (names.length < 30 ? `; it has ${listOf(names, 'and')}` : '');
  return refuse(`${objects[0]?.what} has no ${quote(name)}${hint}`);
}

function fieldOf(value: Value, name: string): Value {
  if (isList(value)) return value.flatMap((item) => fieldOf(item, name));
  return isObject(value)
    ? lookUp([value], name)
    : refuse(`${quote(String(value))} has no ${quote(name)}`);
}

/** An object stands for its name. A list stands for its one value, or else for them all in a row. */
export function scalarOf(value: Value): Scalar {
  if (isObject(value)) return scalarOf(lookUp([value], 'name'));
  if (!isList(value)) return value;
  const items = value.map(scalarOf);
  return items.length === 1 ? (items[0] ?? '') : items.join(' ');
}

function numberOf(value: Value): number {
  const scalar = scalarOf(value);
  return typeof scalar === 'string'
    ? refuse(`expected one number, not ${quote(scalar)}`)
    : Number(scalar);
}

export function truthOf(value: Value): boolean {
  const scalar = scalarOf(value);
  return typeof scalar === 'boolean'
    ? scalar
    : refuse(`expected true or false, not ${quote(String(scalar))}`);
}

const OPERATORS: Readonly<Record<string, (left: number, right: number) => Scalar>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

const FUNCTIONS: Readonly<Record<string, (items: readonly Value[]) => Value>> = {
  count: (items) => items.length,
  sum: (items) => items.map(numberOf).reduce((sum, it) => sum + it, 0),
  min: (items) => items.map(numberOf).reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY),
  max: (items) => items.map(numberOf).reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY),
  hex: (items) =>
    items
      .map(numberOf)
      .map((it) =>
        Number.isSafeInteger(it) && it >= 0
          ? hex(it)
          : refuse(`hex needs a whole number, not ${it}`),
      ),
  distinct: (items) => [...new Set(items.map(scalarOf))],
};

/** Or a misspelt or misplaced value would make `!=` true for ever. */
function equal(left: Scalar, right: Scalar): boolean {
  if (typeof left === typeof right) return left === right;
  return refuse(
    `${quote(String(left))} and ${quote(String(right))} are not the same kind of value`,
  );
}

function binary(
  { operator, left, right }: jsep.BinaryExpression,
  scope: readonly QueryObject[],
): Value {
  const [a, b] = [() => evaluate(left, scope), () => evaluate(right, scope)];
  if (operator === '&&') return truthOf(a()) && truthOf(b());
  if (operator === '||') return truthOf(a()) || truthOf(b());
  if (operator === '==' || operator === '!=')
    return equal(scalarOf(a()), scalarOf(b())) === (operator === '==');
  const apply = OPERATORS[operator] ?? refuse(`there is no operator ${quote(operator)}`);
  return apply(numberOf(a()), numberOf(b()));
}

function isConstant(expression: jsep.Expression): boolean {
  const node = expression as jsep.CoreExpression;
  const negated = node.type === 'UnaryExpression' && node.operator === '-';
  return (negated ? node.argument : node).type === 'Literal';
}

/** `list[2]` and `list[-1]` pick, and `list[condition]` filters. */
function member(
  { object, property, computed }: jsep.MemberExpression,
  scope: readonly QueryObject[],
): Value {
  const value = evaluate(object, scope);
  if (!computed) return fieldOf(value, String(property.name));
  if (isList(value) && !isConstant(property))
    return value.filter((item) =>
      truthOf(evaluate(property, isObject(item) ? [item, ...scope] : scope)),
    );
  const index = scalarOf(evaluate(property, scope));
  if (typeof index !== 'number') return fieldOf(value, String(index));
  if (isObject(value) && value.item) return value.item(index);
  if (!isList(value)) return refuse('only a list or a mapping takes a number in [ ]');
  const item = index === 0 ? undefined : value.at(index > 0 ? index - 1 : index);
  return item ?? refuse(`this list has ${value.length}, counted from 1, so it has no [${index}]`);
}

function call(
  { callee, arguments: given }: jsep.CallExpression,
  scope: readonly QueryObject[],
): Value {
  const name = String(callee.name);
  const apply = Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name] : undefined;
  if (!apply) return refuse(`expected ${listOf(Object.keys(FUNCTIONS))}, not ${quote(name)}`);
  return apply(given.flatMap((it) => evaluate(it, scope)));
}

function evaluate(expression: jsep.Expression, scope: readonly QueryObject[]): Value {
  const node = expression as jsep.CoreExpression;
  spend(1);
  if (node.type === 'Identifier') return lookUp(scope, node.name);
  if (node.type === 'BinaryExpression') return binary(node, scope);
  if (node.type === 'MemberExpression') return member(node, scope);
  if (node.type === 'CallExpression') return call(node, scope);
  if (node.type === 'Literal' && node.value !== null && typeof node.value !== 'object')
    return node.value;
  if (node.type === 'UnaryExpression' && node.operator === '!')
    return !truthOf(evaluate(node.argument, scope));
  if (node.type === 'UnaryExpression' && node.operator === '-')
    return -numberOf(evaluate(node.argument, scope));
  return refuse('expected one question, such as "pgfault" or "count(page_fault)"');
}

function parse(query: string): jsep.Expression {
  if (query.length > MAX_LENGTH) refuse(`a question is limited to ${MAX_LENGTH} characters`);
  try {
    // The parser knows no hexadecimal.
    return jsep(
      query.replace(/'[^']*'|\b0x[\da-f]+\b/gi, (it) => (it[0] === "'" ? it : String(Number(it)))),
    );
  } catch (error) {
    return refuse(
      `${quote(query)} cannot be read: ${relayed((error as Error).message.toLowerCase())}`,
    );
  }
}

/** Throws an InputError with no place. */
export function ask(query: string, scope: QueryObject): Value {
  work = 0;
  return evaluate(parse(query), [scope]);
}

/** A value for a person to read. Of a object, the names of its fields. */
export function show(value: Value): string {
  if (isList(value)) {
    const first = value.slice(0, MAX_SHOWN).map(show);
    const items = value.some(isObject) ? first.slice(0, 1) : first;
    return `a list of ${value.length}${items.length > 0 ? ': ' : ''}${items.join(', ')}${items.length < value.length ? ', …' : ''}`;
  }
  if (isObject(value)) return `${value.what}, with ${listOf(Object.keys(value.fields()), 'and')}`;
  return typeof value === 'string' ? quote(value) : String(value);
}

/** Why a condition is false: the sides of the comparison that fails. */
export function whyFalse(query: string, scope: QueryObject): string {
  work = 0;
  let node = parse(query) as jsep.BinaryExpression;
  while (node.operator === '&&')
    node = (
      truthOf(evaluate(node.left, [scope])) ? node.right : node.left
    ) as jsep.BinaryExpression;
  if (node.type !== 'BinaryExpression' || node.operator === '||') return '';
  const [left, right] = [node.left, node.right].map((side) =>
    show(scalarOf(evaluate(side, [scope]))),
  );
  return `, as it comes to ${left} ${node.operator} ${right}`;
}

/** The left side of a question that is one comparison with a number. */
export function measureOf(query: string, scope: QueryObject): number | undefined {
  work = 0;
  const { operator, left, right } = parse(query) as jsep.BinaryExpression;
  if (!/^[<>=]/.test(operator ?? '') || !isConstant(right)) return undefined;
  const value = scalarOf(evaluate(left, [scope]));
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}
