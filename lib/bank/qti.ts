// A bank as a QTI 1.2 package, in the dialect that Canvas imports: one quiz, which draws a variant of each kind.
import { strToU8, zipSync } from 'fflate';
import type { Rule } from '../exercise/index.ts';
import { fail, number, printable } from '../text/index.ts';
import { type Bank, stemOf, type Variant } from './bank.ts';
import { type Blank, blanksOf, feedbackHtml, image, QUESTION_ALT, questionHtml } from './html.ts';
import { type Element, x, xmlFile } from './xml.ts';

/** How an item takes its answers, and scores them. */
interface Marking {
  readonly type: string;
  /** What stands in the text for each blank. */
  readonly cells: readonly string[];
  readonly responses: readonly Element[];
  readonly conditions: readonly Element[];
}

const QUIZ = 'assessment.xml';
/** Canvas drops a question's text beyond 16,384 characters, some of which are its own. */
const MAX_TEXT = 16_000;

const material = (text: string, texttype = 'text/plain'): Element =>
  x('material', x('mattext', { texttype }, text));
const field = (label: string, entry: string): Element =>
  x('qtimetadatafield', x('fieldlabel', label), x('fieldentry', entry));
const scoring = (test: Element, score: number): Element =>
  x(
    'respcondition',
    { continue: 'Yes' },
    x('conditionvar', test),
    x('setvar', { varname: 'SCORE', action: 'Add' }, score.toFixed(2)),
  );

function numerical(rule: Extract<Rule, { number: number }>): Marking {
  const bound = (name: string, value: number): Element =>
    x(name, { respident: 'response1' }, String(Number(value.toFixed(8))));
  const range = x(
    'and',
    bound('vargte', rule.number - rule.within),
    bound('varlte', rule.number + rule.within),
  );
  const box = x('render_fib', { fibtype: 'Decimal' }, x('response_label', { ident: 'answer1' }));
  return {
    type: 'numerical_question',
    cells: [],
    responses: [x('response_str', { ident: 'response1', rcardinality: 'Single' }, box)],
    conditions: [scoring(x('or', bound('varequal', rule.number), range), 100)],
  };
}

/** In a typed blank, every label is an answer that counts. */
function labelsOf({ rule, answer }: Blank, dropdown: boolean): readonly string[] {
  if ('choices' in rule) return dropdown ? rule.choices : [rule.right];
  return 'spellings' in rule
    ? rule.spellings
    : [
        ...new Set([
          answer,
          rule.within
            ? rule.number.toFixed(Math.round(-Math.log10(2 * rule.within)))
            : number(rule.number),
        ]),
      ];
}

function filledIn(blanks: readonly Blank[]): Marking {
  const dropdown = blanks.every(({ rule }) => 'choices' in rule);
  const each = blanks.map((blank, at) => {
    const name = `blank${at + 1}`;
    const labels = labelsOf(blank, dropdown).map((text, place) => ({
      text,
      ident: String(100 * (at + 1) + place),
    }));
    const choices = labels.map(({ text, ident }) => x('response_label', { ident }, material(text)));
    const tests = labels
      .filter(({ text }) => !dropdown || text === blank.answer)
      .map(({ ident }) => x('varequal', { respident: `response_${name}` }, ident));
    return {
      cell: `[${name}]`,
      response: x(
        'response_lid',
        { ident: `response_${name}` },
        material(name),
        x('render_choice', choices),
      ),
      conditions: tests.map((test) => scoring(test, 100 / blanks.length)),
    };
  });
  return {
    type: dropdown ? 'multiple_dropdowns_question' : 'fill_in_multiple_blanks_question',
    cells: each.map(({ cell }) => cell),
    responses: each.map(({ response }) => response),
    conditions: each.flatMap(({ conditions }) => conditions),
  };
}

const pictureOf = (variant: Variant): string => `pictures/${stemOf(variant)}.svg`;

/** The answer's own picture is left out, since Canvas keeps pictures among the course's files, where students may look. */
function item(variant: Variant, prefix: string): Element {
  const blanks = blanksOf(variant);
  const [first] = blanks;
  const { type, cells, responses, conditions } =
    first && !variant.form.grid && 'number' in first.rule
      ? numerical(first.rule)
      : filledIn(blanks);
  const picture = image(
    variant.stills.question,
    `%24IMS-CC-FILEBASE%24/${prefix}/${pictureOf(variant)}`,
    QUESTION_ALT,
  );
  const html = `<div>${questionHtml(variant, picture, cells)}</div>`;
  if (html.length > MAX_TEXT)
    fail(
      undefined,
      `${variant.kind}: this question is too long for Canvas, with ${number(html.length)} characters of HTML; the limit is ${number(MAX_TEXT)}`,
    );
  const always = x(
    'respcondition',
    { continue: 'Yes' },
    x('conditionvar', x('other')),
    x('displayfeedback', { feedbacktype: 'Response', linkrefid: 'general_fb' }),
  );
  return x('item', { ident: `${prefix}-${stemOf(variant)}`, title: printable(variant.title) }, [
    x(
      'itemmetadata',
      x('qtimetadata', field('question_type', type), field('points_possible', '1')),
    ),
    x('presentation', material(html, 'text/html'), ...responses),
    x(
      'resprocessing',
      x(
        'outcomes',
        x('decvar', { maxvalue: '100', minvalue: '0', varname: 'SCORE', vartype: 'Decimal' }),
      ),
      always,
      ...conditions,
    ),
    x(
      'itemfeedback',
      { ident: 'general_fb' },
      x('flow_mat', material(feedbackHtml(variant), 'text/html')),
    ),
  ]);
}

function section(variants: readonly Variant[], prefix: string, at: number): Element {
  const selection = x(
    'selection',
    x('selection_number', '1'),
    x('selection_extension', x('points_per_item', '1')),
  );
  return x(
    'section',
    { ident: `${prefix}-kind-${at + 1}`, title: printable(variants[0]?.title ?? '') },
    x('selection_ordering', selection),
    variants.map((it) => item(it, prefix)),
  );
}

/** A platform replaces whatever has the same identifier, so each bank's come from its contents. They do not show its seed. */
async function prefixOf(bank: Bank): Promise<string> {
  const contents = strToU8(
    JSON.stringify(
      bank.flat().map((it) => [it.id, it.title, it.setup, it.lines, it.facts, it.ask, it.answer]),
    ),
  );
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', contents as BufferSource));
  return `mmscope-${[...digest.subarray(0, 6)].map((it) => it.toString(16).padStart(2, '0')).join('')}`;
}

export async function qtiPackage(bank: Bank): Promise<Uint8Array> {
  const prefix = await prefixOf(bank);
  const root = x(
    'section',
    { ident: 'root_section' },
    bank.map((variants, at) => section(variants, prefix, at)),
  );
  const quiz = x(
    'questestinterop',
    { xmlns: 'http://www.imsglobal.org/xsd/ims_qtiasiv1p2' },
    x('assessment', { ident: prefix, title: 'mmscope' }, root),
  );
  const pictures = bank
    .flat()
    .flatMap((it) =>
      it.stills.question
        ? [[`${prefix}/${pictureOf(it)}`, strToU8(it.stills.question.svg)] as const]
        : [],
    );
  const resource = (identifier: string, type: string, href: string): Element =>
    x('resource', { identifier, type, href }, x('file', { href }));
  const manifest = x(
    'manifest',
    { identifier: `${prefix}-manifest`, xmlns: 'http://www.imsglobal.org/xsd/imscp_v1p1' },
    [
      x('metadata', x('schema', 'IMS Content'), x('schemaversion', '1.1.3')),
      x('organizations'),
      x(
        'resources',
        resource(prefix, 'imsqti_xmlv1p2', QUIZ),
        pictures.map(([path], at) => resource(`${prefix}-picture-${at + 1}`, 'webcontent', path)),
      ),
    ],
  );
  return zipSync({
    'imsmanifest.xml': xmlFile(manifest),
    [QUIZ]: xmlFile(quiz),
    ...Object.fromEntries(pictures),
  });
}
