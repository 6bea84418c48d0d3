// A question's parameters for one seed, and its texts with their {braces} filled in.
import { parseTemplate, spell } from '../../scenario/index.ts';
import { fail, hex, InputError, quote } from '../../text/index.ts';
import type { Random } from '../random.ts';
import type { Parameter, QuestionFile } from './file.ts';

/** A whole number, or else a word. */
export type Values = Map<string, bigint | string>;

const MAX_RANGE = 2n ** 32n;

/** By the scenario language's arithmetic, so that a prompt and its scenario agree. */
export function calculate(expression: string, values: Values): bigint | string {
  const whole = values.get(expression.trim());
  if (whole !== undefined) return whole;
  const text = `{${expression}}`;
  const parameters = new Map(
    [...values].flatMap(([name, it]) => (typeof it === 'bigint' ? [[name, it] as const] : [])),
  );
  try {
    const [result, ...more] = parseTemplate(
      { text, line: 1, column: 1, length: text.length },
      { variables: [], parameters },
    );
    if (typeof result === 'string' && more.length === 0 && /^-?\d+$/.test(result))
      return BigInt(spell([result]));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = error.problems[0]?.message ?? '';
    fail(
      undefined,
      `in ${quote(text)}: ${message.replace(/^no loop here has a variable/, 'no number is named').replace(/; "repeat.*/, '')}`,
    );
  }
  return fail(
    undefined,
    `${quote(text)} must come to one number; for chance, give a parameter a range`,
  );
}

function whole(expression: string, values: Values): bigint {
  const result = calculate(expression, values);
  return typeof result === 'bigint'
    ? result
    : fail(undefined, `${quote(expression)} is the word ${quote(result)}, and not a number`);
}

function draw(parameter: Parameter, values: Values, random: Random): bigint | string {
  if (typeof parameter === 'string') return calculate(parameter, values);
  if (!('from' in parameter)) {
    const choice = random.pick(parameter);
    if (/^(\d+|0x[\da-f]+)$/i.test(choice)) return BigInt(choice);
    return /^[\w.,-]+$/.test(choice)
      ? choice
      : fail(undefined, `expected a number or one word, not ${quote(choice)}`);
  }
  const [from, to] = [whole(parameter.from, values), whole(parameter.to, values)];
  if (to < from) fail(undefined, `this range is ${from}..${to}, which is empty`);
  if (to - from >= MAX_RANGE) fail(undefined, 'a range is limited to 2^32 values');
  return from + BigInt(random.between(0, Number(to - from)));
}

export function drawValues({ parameters, document }: QuestionFile, random: Random): Values {
  const values: Values = new Map();
  for (const [name, parameter] of parameters) {
    const value = document.at(['parameters', name], () => draw(parameter, values, random));
    if (typeof value === 'bigint' && value < 0n)
      document.refuse(
        ['parameters', name],
        `a parameter cannot be negative, but this is ${value}; a range is written like 1..9`,
      );
    values.set(name, value);
  }
  return values;
}

/** Each {…} becomes its value, and {hex(…)} that in hexadecimal. {{ and }} are braces. */
export const fill = (text: string, values: Values): string =>
  text.replace(/\{\{|\}\}|\{([^{}]*)\}/g, (all, inside: string | undefined) => {
    if (inside === undefined) return all.slice(1);
    const [, number] = /^\s*hex\s*\((.*)\)\s*$/s.exec(inside) ?? [];
    return number === undefined ? String(calculate(inside, values)) : hex(whole(number, values));
  });

/** The scenario knows the numbers as its parameters, so only words and hex() need be put in. */
export const withWords = (line: string, values: Values): string =>
  line.replace(/\{\s*(\w+)\s*(\([^{}]*)?\}/g, (all, name: string, call: string | undefined) =>
    (call ? name === 'hex' : typeof values.get(name) === 'string') ? fill(all, values) : all,
  );

/** A line as a student sees it. Braces that need a loop's variable stay. */
export const shownLine = (line: string, values: Values): string =>
  line.replace(/\{[^{}]*\}/g, (braces) => {
    try {
      return fill(braces, values);
    } catch (error) {
      if (error instanceof InputError) return braces;
      throw error;
    }
  });
