// A bank as Moodle XML: a category for each kind, and in it a Cloze question for each variant.
import { strFromU8, strToU8 } from 'fflate';
import type { Rule } from '../exercise/index.ts';
import { fail, printable, quote } from '../text/index.ts';
import { type Bank, type Still, stemOf, type Variant } from './bank.ts';
import { blanksOf, feedbackHtml, image, QUESTION_ALT, questionHtml } from './html.ts';
import { type Element, x, xmlFile } from './xml.ts';

const MAX_NAME = 200;

/** Moodle has no way to write a ~, and takes a last \ or & to escape what follows. Some versions split a numeric entity at its #. */
function option(text: string, { kind }: Variant): string {
  if (/~|[\\&]$/.test(text))
    fail(
      undefined,
      `${kind}: Moodle cannot take ${quote(text)} as an answer, since it has a ~ or ends in \\ or &`,
    );
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replace(/[}#]/g, '\\$&');
}

function cloze(rule: Rule, variant: Variant): string {
  if ('number' in rule) return `{1:NUMERICAL:=${rule.number}:${rule.within}}`;
  if ('choices' in rule)
    return `{1:MULTICHOICE:${rule.choices.map((it) => (it === rule.right ? '=' : '') + option(it, variant)).join('~')}}`;
  return `{1:SHORTANSWER:${rule.spellings.map((it) => `=${option(it, variant).replaceAll('*', '\\*')}`).join('~')}}`;
}

/** Moodle strips tags from a name, shows it as HTML, and has room for 255 characters. */
function nameOf(title: string): string {
  const name = [
    ...printable(title)
      .replace(/&(?=#?\w+;)/g, '&amp;')
      .replaceAll('<', '&lt;'),
  ];
  if (name.length <= MAX_NAME) return name.join('');
  return `${name.slice(0, MAX_NAME).join('').replace(/&\w*$/, '')}…`;
}

const fileOf = (still: Still | undefined, name: string): Element | undefined =>
  still &&
  x('file', { name, path: '/', encoding: 'base64' }, btoa(strFromU8(strToU8(still.svg), true)));

function question(variant: Variant): Element {
  const { title, number, stills } = variant;
  const [asked, answered] = ['question', 'answer'].map((it) => `${stemOf(variant)}-${it}.svg`) as [
    string,
    string,
  ];
  const blanks = blanksOf(variant).map(({ rule }) => cloze(rule, variant));
  const body = questionHtml(
    variant,
    image(stills.question, `@@PLUGINFILE@@/${asked}`, QUESTION_ALT),
    blanks,
  );
  const feedback = feedbackHtml(
    variant,
    image(stills.answer, `@@PLUGINFILE@@/${answered}`, 'The machine at the end'),
  );
  return x('question', { type: 'cloze' }, [
    x('name', x('text', `${nameOf(title)} ${number}`)),
    x('questiontext', { format: 'html' }, x('text', body), fileOf(stills.question, asked)),
    x('generalfeedback', { format: 'html' }, x('text', feedback), fileOf(stills.answer, answered)),
  ]);
}

/** With no context such as $course$, it goes into whichever bank the file is imported into. */
function category(name: string): Element {
  // In a path, two slashes are one that is only text. A space keeps them from the slash before.
  const path = `top/mmscope/${name.replaceAll('/', '//').replace(/^\//, ' /')}`;
  return x('question', { type: 'category' }, x('category', x('text', path)));
}

export function moodleXml(bank: Bank): Uint8Array {
  const names = bank.map(([first]) => nameOf(first?.title ?? ''));
  const questions = bank.flatMap((variants, at) => {
    const name = names[at] ?? '';
    // Moodle would merge two categories of one name.
    const shared = names.indexOf(name) !== names.lastIndexOf(name);
    return [category(shared ? `${name} (${variants[0]?.kind})` : name), ...variants.map(question)];
  });
  return xmlFile(
    x(
      'quiz',
      questions.flatMap((it) => ['\n', it]),
    ),
  );
}
