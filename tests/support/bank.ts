// Reads a question bank as its platform would, with nothing from lib/bank.
import { parseXml } from '@rgrove/parse-xml';
import { strFromU8, unzipSync } from 'fflate';
import { parseFragment, serialize } from 'parse5';
import { expect } from 'vitest';

const childrenOf = (node) => node.children ?? node.childNodes ?? [];
const nameOf = (node) => node.name ?? node.tagName;
const descendants = (node) => childrenOf(node).flatMap((it) => [it, ...descendants(it)]);
const all = (node, name) => descendants(node).filter((it) => nameOf(it) === name);

/** The elements at a path such as `name/text`. */
const at = (node, path) =>
  path
    .split('/')
    .reduce((nodes, name) => nodes.flatMap(childrenOf).filter((it) => it.name === name), [node]);

function one(node, path) {
  const found = at(node, path);
  expect(found.length, `the number of ${path} in ${node.name}`).toBe(1);
  return found[0];
}

const textOf = (html) =>
  descendants(parseFragment(html))
    .map((it) => it.value ?? '')
    .join('');

/** `fileAt` gives the text of the file that an image's source names. */
function pageOf(html, fileAt) {
  const errors = [];
  const page = parseFragment(html, { onParseError: ({ code }) => errors.push(code) });
  expect(errors).toEqual([]);
  return {
    /** As it is once a sanitiser or an editor has decoded its entities. */
    html: serialize(page),
    text: textOf(html),
    tags: descendants(page).flatMap((it) => it.tagName ?? []),
    pictures: all(page, 'img').map(({ attrs }) =>
      fileAt(attrs.find(({ name }) => name === 'src').value),
    ),
  };
}

const same = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();

const CLOZE = /\{\d*:([A-Z_]+):(.+?)(?<!\\)\}/gs;

function clozeBlank([, type, body]) {
  const options = body.split(/(?<!\\)~/).map((option) => {
    // A bare # starts feedback. After an &, some versions overlook a separator.
    expect(option).not.toMatch(/(?<!\\)#|&(amp;)?$/);
    const right = option.startsWith('=');
    const text = textOf(option.slice(right ? 1 : 0).replaceAll('<', '&lt;'));
    return { right, text: text.replace(/\\([}#])/g, '$1') };
  });
  const some = (test) => options.some(({ right, text }) => right && test(text));
  if (type === 'MULTICHOICE')
    return {
      choices: options.map(({ text }) => text),
      accepts: (given) => some((text) => text === given),
    };
  if (type === 'NUMERICAL')
    return {
      accepts: (given) =>
        some((text) => {
          expect(text).toMatch(/^-?[\d.]+(e-\d+)?:[\d.]+(e-\d+)?$/);
          const [value, within] = text.split(':').map(Number);
          return Math.abs(Number(given) - value) <= within;
        }),
    };
  expect(type).toBe('SHORTANSWER');
  return {
    accepts: (given) =>
      some((text) => {
        expect(text, 'a wildcard').not.toMatch(/(?<!\\)\*/);
        return same(text.replaceAll('\\*', '*'), given);
      }),
  };
}

function moodlePage(node, html) {
  expect(node.attributes.format).toBe('html');
  const files = new Map(
    at(node, 'file').map(({ attributes: { path, name, encoding }, text }) => [
      `@@PLUGINFILE@@${path}${name}`,
      Buffer.from(text, encoding).toString(),
    ]),
  );
  const page = pageOf(html, (source) => files.get(source));
  expect(page.html.split('@@PLUGINFILE@@').length - 1).toBe(files.size);
  expect(page.html).not.toMatch(CLOZE);
  return page;
}

/** Moodle drops tags from a name, and then shows it as HTML. */
const moodleName = (text) => textOf(text.replace(/<(?!\s)[^>]*>?/g, '').trim());

function readMoodle(bytes) {
  const { root } = parseXml(strFromU8(bytes));
  expect(root.name).toBe('quiz');
  const groups = new Map();
  let group = { title: '', questions: [] };
  for (const node of at(root, 'question')) {
    if (node.attributes.type === 'category') {
      const path = one(node, 'category/text').text;
      const names = path.split(/(?<!\/)\/(?!\/)/).map((it) => it.replaceAll('//', '/'));
      expect(names).toEqual(['top', 'mmscope', expect.any(String)]);
      expect([...names[2]].length).toBeLessThanOrEqual(255);
      group = groups.get(path) ?? { title: moodleName(names[2]), questions: [] };
      groups.set(path, group);
      continue;
    }
    expect(node.attributes.type).toBe('cloze');
    const [body, feedback] = [one(node, 'questiontext'), one(node, 'generalfeedback')];
    const html = one(body, 'text').text;
    group.questions.push({
      title: moodleName(one(node, 'name/text').text),
      body: moodlePage(body, html.replace(CLOZE, '')),
      feedback: moodlePage(feedback, one(feedback, 'text').text),
      blanks: [...html.matchAll(CLOZE)].map(clozeBlank),
    });
  }
  return { groups: [...groups.values()], files: [strFromU8(bytes)] };
}

const COMPARISONS = {
  varequal: (given, value) => given === value,
  vargte: (given, value) => Number(given) >= Number(value),
  varlte: (given, value) => Number(given) <= Number(value),
};

function holds(test, responses) {
  const inner = (it) => holds(it, responses);
  if (test.name === 'or') return test.children.some(inner);
  if (test.name === 'and' || test.name === 'conditionvar') return test.children.every(inner);
  if (test.name === 'other') return true;
  return COMPARISONS[test.name](responses[test.attributes.respident], test.text);
}

/** By the item's own response processing. */
function scoreOf(item, responses) {
  let score = 0;
  for (const condition of at(item, 'resprocessing/respcondition')) {
    if (!holds(one(condition, 'conditionvar'), responses)) continue;
    for (const { attributes, text } of at(condition, 'setvar'))
      score = Number(text) + (attributes.action === 'Add' ? score : 0);
    if (condition.attributes.continue !== 'Yes') break;
  }
  return score;
}

function qtiBlanks(item, html) {
  const type = at(item, 'itemmetadata/qtimetadata/qtimetadatafield')
    .filter((it) => one(it, 'fieldlabel').text === 'question_type')
    .map((it) => one(it, 'fieldentry').text)[0];
  if (type === 'numerical_question') {
    const { ident } = one(item, 'presentation/response_str').attributes;
    return [{ accepts: (given) => scoreOf(item, { [ident]: given }) === 100 }];
  }
  expect(type).toMatch(/^(multiple_dropdowns|fill_in_multiple_blanks)_question$/);
  const responses = at(item, 'presentation/response_lid');
  // Canvas puts a box where a blank's name first stands, and its editor takes any [word] for a blank.
  expect(html.match(/\[[\w.-]+\]/g)).toEqual(
    responses.map(({ attributes }) => attributes.ident.replace(/^response_(.*)/, '[$1]')),
  );
  return responses.map((response) => {
    const labels = at(response, 'render_choice/response_label').map((it) => ({
      text: one(it, 'material/mattext').text,
      score: scoreOf(item, { [response.attributes.ident]: it.attributes.ident }),
    }));
    const right = labels.filter(({ score }) => score > 0);
    for (const { score } of right) expect(score).toBeCloseTo(100 / responses.length, 1);
    const accepts = (given) => right.some(({ text }) => same(text, given));
    if (type === 'multiple_dropdowns_question')
      return { accepts, choices: labels.map(({ text }) => text) };
    // Canvas accepts every label of a typed blank, whatever the conditions say.
    expect(right).toEqual(labels);
    return { accepts };
  });
}

function readQti(bytes) {
  const files = Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([path, it]) => [path, strFromU8(it)]),
  );
  const resources = at(parseXml(files['imsmanifest.xml']).root, 'resources/resource');
  const listed = resources.map((it) => one(it, 'file').attributes.href);
  expect(['imsmanifest.xml', ...listed].sort()).toEqual(Object.keys(files).sort());
  const quiz = resources.find(({ attributes }) => attributes.type === 'imsqti_xmlv1p2');
  const assessment = one(parseXml(files[quiz.attributes.href]).root, 'assessment');
  const idents = [assessment, ...all(assessment, 'section'), ...all(assessment, 'item')].map(
    ({ attributes }) => attributes.ident,
  );
  expect([...new Set(idents)]).toEqual(idents);
  const page = ({ attributes, text }) => {
    expect(attributes.texttype).toBe('text/html');
    return pageOf(text, (it) => files[decodeURIComponent(it).split('$IMS-CC-FILEBASE$/')[1]]);
  };
  function questionOf(item) {
    const body = page(one(item, 'presentation/material/mattext'));
    expect(body.html.length, "Canvas's limit").toBeLessThanOrEqual(16_384);
    expect(one(item, 'resprocessing/respcondition/displayfeedback').attributes.linkrefid).toBe(
      one(item, 'itemfeedback').attributes.ident,
    );
    return {
      title: item.attributes.title,
      body,
      feedback: page(one(item, 'itemfeedback/flow_mat/material/mattext')),
      blanks: qtiBlanks(item, body.html),
    };
  }
  const groups = at(assessment, 'section/section').map((section) => {
    expect(one(section, 'selection_ordering/selection/selection_number').text).toBe('1');
    return { title: section.attributes.title, questions: at(section, 'item').map(questionOf) };
  });
  return { groups, idents, files: Object.entries(files).flat() };
}

export const READERS = { moodle: readMoodle, qti: readQti };
