// `mmscope exercises`.
import {
  formatQuestion,
  type Homework,
  KINDS,
  makeQuestion,
  parseHomework,
  plain,
  type Question,
  type Request,
  scenarioOf,
  slotsOf,
  wrap,
} from '../lib/exercise/index.ts';
import { count } from '../lib/text/index.ts';

interface Options extends Request {
  readonly key?: boolean;
  readonly json?: boolean;
}

function toJson(homework: Homework, questions: readonly Question[], key: boolean): string {
  const entries = questions.map((it) => ({
    id: it.id,
    kind: it.kind,
    title: KINDS[it.kind].title,
    text: formatQuestion(it),
    ...(key && { answer: it.answer, reason: plain(it.reason), scenario: scenarioOf(it) }),
  }));
  return JSON.stringify({ ...homework, questions: entries }, null, 2);
}

function toText({ seed }: Homework, questions: readonly Question[], key: boolean): string {
  const heading = `${key ? 'Answer key' : 'Exercises'}: ${count(questions.length, 'question')}, seed ${seed}`;
  const entries = questions.map((it, index) => {
    const title = `${index + 1}. ${KINDS[it.kind].title} (${it.id})`;
    return key
      ? `${title}\nAnswer: ${it.answer}\n${wrap(it.reason)}`
      : `\n${title}\n\n${formatQuestion(it)}\n\nAnswer: ____________________`;
  });
  return [heading, ...entries].join('\n\n');
}

export async function exercises({ key = false, json, ...request }: Options): Promise<void> {
  const homework = parseHomework(request);
  const questions: Question[] = [];
  for (const slot of slotsOf(homework)) questions.push(await makeQuestion(homework.seed, slot));
  console.log((json ? toJson : toText)(homework, questions, key));
}
