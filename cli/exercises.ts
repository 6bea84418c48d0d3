// `mmscope exercises`.
import { toString as textOf } from 'mdast-util-to-string';
import {
  formatAnswer,
  formatQuestion,
  type Homework,
  isPersonal,
  isTask,
  parseHomework,
  plain,
  type Question,
  type Request,
  scenarioOf,
  slotsOf,
  type Task,
  wrap,
} from '../lib/exercise/index.ts';
import { count, printable } from '../lib/text/index.ts';
import type { BankOptions } from './bank.ts';
import { catalogueOf, kindsIn } from './catalogue.ts';
import { printWarnings, UsageError } from './input.ts';

interface Options extends Request, BankOptions {
  readonly questions?: readonly string[];
  readonly key?: boolean;
  readonly json?: boolean;
}

const wordsOf = (prose: Task['challenge']['prose']): string =>
  wrap(
    prose
      .map((it) => textOf(it))
      .join(' ')
      .replace(/\s+/g, ' '),
  );
const indented = (text: string): string => text.replace(/^/gm, '    ');

function formatTask({ challenge: { prose, goals, blocks } }: Task): string {
  const lines = blocks.map(({ text, edit }) =>
    indented(edit ? `# Yours to change:\n${text}\n# End of your lines` : text),
  );
  return [
    wordsOf(prose),
    goals.map(({ text }) => `Goal: ${textOf(text)}`).join('\n'),
    lines.join('\n'),
  ].join('\n\n');
}

const textFor = (it: Question | Task): string => (isTask(it) ? formatTask(it) : formatQuestion(it));
const reasonFor = (it: Question | Task): string =>
  isTask(it) ? wordsOf(it.challenge.explanation) : plain(it.reason);

function toJson(homework: Homework, questions: readonly (Question | Task)[], key: boolean): string {
  const entries = questions.map((it) => ({
    id: it.id,
    kind: it.kind,
    title: it.title,
    text: textFor(it),
    ...(key && { answer: it.answer, reason: reasonFor(it) }),
    ...(key && !isTask(it) && { scenario: scenarioOf(it) }),
  }));
  return JSON.stringify({ ...homework, questions: entries }, null, 2);
}

function toText({ seed }: Homework, questions: readonly (Question | Task)[], key: boolean): string {
  const heading = `${key ? 'Answer key' : 'Exercises'}: ${count(questions.length, 'question')}, seed ${seed}`;
  const entries = questions.map((it, index) => {
    const title = `${index + 1}. ${it.title} (${it.id})`;
    const line = isTask(it) || it.form.grid ? '' : '\n\nAnswer: ____________________';
    if (!key) return `\n${title}\n\n${textFor(it)}${line}`;
    const solution = isTask(it)
      ? `Answer:\n${indented(it.challenge.blocks.flatMap(({ edit }) => edit?.solution ?? []).join('\n'))}`
      : formatAnswer(it);
    return `${title}\n${solution}\n${wrap(reasonFor(it))}`;
  });
  return [heading, ...entries].join('\n\n').split('\n').map(printable).join('\n');
}

export async function exercises({
  key = false,
  json,
  questions: files,
  ...options
}: Options): Promise<void> {
  const catalogue = await catalogueOf(files);
  const homework = parseHomework({ ...options, kinds: kindsIn(catalogue, options.kinds) });
  if (options.bank)
    return (await import('./bank.ts')).writeBank(options.bank, homework, catalogue, options);
  if (options.variants ?? options.output)
    throw new UsageError('--variants and --output are only for --bank');
  if (isPersonal(homework.seed))
    printWarnings(undefined, [
      {
        message:
          "no student gets these questions; put a student's id, in small letters, in place of {id}",
      },
    ]);
  const questions = [];
  for (const slot of slotsOf(homework)) questions.push(await catalogue.make(homework.seed, slot));
  console.log((json ? toJson : toText)(homework, questions, key));
}
