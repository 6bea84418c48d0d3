// One variant of an instructor's question. The simulator's run gives its answer.
import { ask, type Scalar, scalarOf, scopesOf, traceWithin } from '../../check/index.ts';
import type { Path } from '../../document/index.ts';
import { InputError, type Place, type Problem, quote, splitLines } from '../../text/index.ts';
import { eventAt } from '../../timeline/index.ts';
import {
  amount,
  type Form,
  HEXADECIMAL,
  labelled,
  MAX_ANSWER_LENGTH,
  oneWordOf,
  spellAmount,
  WORDS,
} from '../forms.ts';
import type { Block, Made } from '../kind.ts';
import { scenarioOf, stepsOf } from '../question.ts';
import type { Random } from '../random.ts';
import type { QuestionFile } from './file.ts';
import { givenTables } from './given.ts';
import { drawValues, fill, shownLine, type Values, withWords } from './values.ts';

const MAX_OPERATIONS = 200_000;

type Run = Awaited<ReturnType<typeof traceWithin>>;

const linesOf = (text: string): string[] => (text.trim() ? splitLines(text.trimEnd()) : []);

/** Runs it, and blames the file's own line for what goes wrong. */
async function run(
  { document }: QuestionFile,
  params: number,
  setup: readonly string[],
  lines: readonly string[],
): Promise<Run> {
  function inFile({ place, message }: Problem): Problem {
    const [key, before] =
      !place || place.line > setup.length ? ['scenario', setup.length] : ['setup', params];
    const inner: Place | undefined = place && { ...place, line: place.line - before };
    return {
      message,
      place:
        inner && inner.line < 1
          ? document.placeOf(['parameters'])
          : document.placeInside([key], inner),
    };
  }
  try {
    const traced = await traceWithin(MAX_OPERATIONS, scenarioOf({ setup, lines }));
    const { mistake, unmet } = traced.outline;
    if (mistake || unmet.length > 0) throw new InputError(mistake ? [mistake] : unmet);
    return traced;
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems.map(inFile)) : error;
  }
}

function formOf(file: QuestionFile, path: Path, value: Scalar): [form: Form, answer: string] {
  const { document, unit, decimals } = file;
  if (typeof value === 'boolean') return [oneWordOf(['yes', 'no']), value ? 'yes' : 'no'];
  if (typeof value === 'number') {
    if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER))
      document.refuse(path, `this comes to ${value}, which cannot be an answer`);
    if (decimals === undefined && !Number.isInteger(value))
      document.refuse(path, `this comes to ${value}; say how many decimals to ask for`);
    return [amount(unit, decimals), spellAmount(value, decimals)];
  }
  const form = /^0x[\da-f]+$/.test(value) ? HEXADECIMAL : WORDS;
  return [
    form,
    form.read(value) ??
      document.refuse(path, `this comes to ${quote(value)}, which cannot be an answer`),
  ];
}

function factsOf(file: QuestionFile, values: Values): Block[] {
  const shown = (text: string): string[] => linesOf(text).map((line) => shownLine(line, values));
  const prompt = file.document.at(['prompt'], () => fill(file.prompt, values));
  return [
    ...prompt.split(/\n\s*\n/).map((it) => ({ paragraph: it.replace(/\s+/g, ' ') })),
    ...(file.show.includes('setup') ? [{ history: shown(file.setup) }] : []),
    ...(file.show.includes('scenario') ? [{ lines: shown(file.scenario) }] : []),
  ];
}

async function makeWith(file: QuestionFile, values: Values): Promise<Made> {
  const { document, title, lesson, views, picture, at } = file;
  const params = [...values].flatMap(([name, it]) =>
    typeof it === 'bigint' ? `param ${name} ${it}` : [],
  );
  const [given, lines] = (['setup', 'scenario'] as const).map((key) =>
    document.at([key], () => linesOf(file[key]).map((line) => withWords(line, values))),
  ) as [string[], string[]];
  const setup = [...params, ...given];
  const traced = await run(file, params.length, setup, lines);
  // So `before` is the machine after the setup, and events are those of the scenario's own lines.
  const [, scope] = scopesOf([{ line: setup.length }], traced);
  const valueAt = (path: Path, query: string): Scalar =>
    document.at(path, () => (scope ? scalarOf(ask(fill(query, values), scope)) : ''));
  for (const [name, query] of Object.entries(file.figures)) {
    const figure = valueAt(['figures', name], query);
    values.set(
      name,
      Number.isInteger(figure)
        ? BigInt(figure)
        : typeof figure === 'number'
          ? spellAmount(figure, file.decimals ?? 2)
          : String(figure),
    );
  }
  const text = (path: Path, words: string): string =>
    document.at(path, () => fill(words, values).replace(/\s+/g, ' ').trim());
  const parts = file.answers.map(([label, query]) => {
    const path = label ? ['answer', label] : ['answer'];
    return [text(path, label), ...formOf(file, path, valueAt(path, query))] as const;
  });
  const [[label, form] = ['', WORDS]] = parts;
  const answer = parts.map(([, , it]) => it).join(' ');
  if (answer.length > MAX_ANSWER_LENGTH)
    document.refuse(['answer'], `an answer is limited to ${MAX_ANSWER_LENGTH} characters`);
  const hints = new Set(parts.map(([, { hint }]) => hint));
  const posed = {
    ...{ setup, lines, ask: text(['ask'], file.ask), drawnAt: at && { event: at } },
    form: label
      ? labelled(
          parts.map(([name, own]) => [
            hints.size > 1 && own === HEXADECIMAL ? `${name}, in hexadecimal` : name,
            own,
          ]),
          hints.size > 1 ? '' : form.hint,
        )
      : form,
  };
  const { drawn } = stepsOf(posed, traced.outline);
  if (at && eventAt(traced.outline, drawn) !== at)
    document.refuse(['at'], `the scenario has no ${at}`);
  const tables = traced.timeline.capture([drawn], (_, machine) =>
    givenTables(traced.timeline.settings, machine, picture),
  );
  return {
    title,
    lesson,
    views,
    picture,
    ...posed,
    facts: [...factsOf(file, values), ...tables.flat()],
    answer,
    reason: text(['explanation'], file.explanation),
  };
}

/** A mistake may show with only some values, so it comes with them. */
export async function makeOwn(file: QuestionFile, random: Random): Promise<Made> {
  const values = drawValues(file, random);
  const drawn = [...values].map(([name, value]) => `${name} ${value}`).join(', ');
  try {
    return await makeWith(file, values);
  } catch (error) {
    if (!(error instanceof InputError) || !drawn) throw error;
    throw new InputError(
      error.problems.map((it) => ({ ...it, message: `${it.message} (with ${drawn})` })),
    );
  }
}
