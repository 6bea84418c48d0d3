// A bank as Moodle XML: a category for each kind, and in it a Cloze question for each variant.
import { strFromU8, strToU8 } from 'fflate';
import type { Rule } from '../exercise/index.ts';
import { printable } from '../text/index.ts';
import { type Bank, type Still, stemOf, type Variant } from './bank.ts';
import { blanksOf, feedbackHtml, image, QUESTION_ALT, questionHtml } from './html.ts';
import { type Element, x, xmlFile } from './xml.ts';

/** Moodle decodes entities in a blank's answers, so the signs of its own syntax can be written as those. */
const option = (text: string): string =>
  text.replace(/[&<>"{}~=%#\\]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function cloze(rule: Rule): string {
  if ('number' in rule) return `{1:NUMERICAL:=${rule.number}:${rule.within}}`;
  if ('choices' in rule)
    return `{1:MULTICHOICE:${rule.choices.map((it) => (it === rule.right ? '=' : '') + option(it)).join('~')}}`;
  return `{1:SHORTANSWER:${rule.spellings.map((it) => `=${option(it).replaceAll('*', '\\*')}`).join('~')}}`;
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
  const blanks = blanksOf(variant).map(({ rule }) => cloze(rule));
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
    x('name', x('text', `${printable(title)} ${number}`)),
    x('questiontext', { format: 'html' }, x('text', body), fileOf(stills.question, asked)),
    x('generalfeedback', { format: 'html' }, x('text', feedback), fileOf(stills.answer, answered)),
  ]);
}

export function moodleXml(bank: Bank): Uint8Array {
  const questions = bank.flatMap((variants) => {
    // In a category's path, two slashes are one that is only text.
    const category = `$course$/top/mmscope/${printable(variants[0]?.title ?? '').replaceAll('/', '//')}`;
    return [
      x('question', { type: 'category' }, x('category', x('text', category))),
      ...variants.map(question),
    ];
  });
  return xmlFile(
    x(
      'quiz',
      questions.flatMap((it) => ['\n', it]),
    ),
  );
}
