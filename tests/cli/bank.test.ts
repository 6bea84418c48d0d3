import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BANK_FORMATS, makeBank } from '../../lib/bank/index.ts';
import { Catalogue } from '../../lib/exercise/index.ts';
import { READERS } from '../support/bank.ts';
import { mmscope } from '../support/cli.ts';

const SEED = 'quokka-7391';
const KINDS =
  'all,segments,fields,table-size,tlb,access-time,replacement,working-set,pss,vmas,buddy,own:pte-address';
const EVERY = ['--kinds', KINDS, '--questions', 'docs/questions/pte-address.yaml'];
const TAGS = 'div p span strong code pre table tbody tr th td img'.split(' ');

const folder = mkdtempSync(join(tmpdir(), 'mmscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(format, bytes) {
  const bank = READERS[format](bytes);
  return { ...bank, questions: bank.groups.flatMap(({ questions }) => questions) };
}

const USUAL = {
  format: 1,
  title: 'Ours',
  scenario: 'spawn p\np: mmap heap 2p rw\np: write heap 7',
  prompt: 'So.',
  ask: 'What?',
  answer: 'pgfault',
};

/** A variant of each of these questions of an instructor's, with no pictures. JSON is YAML too. */
async function ownBank(format, ...questions) {
  const files = questions.map((it, at) => [
    `${at}.yaml`,
    JSON.stringify({ ...USUAL, id: `q${at}`, ...it }),
  ]);
  const catalogue = new Catalogue(Object.fromEntries(files));
  const order = { seed: SEED, kinds: catalogue.own.map(([kind]) => kind), variants: 1 };
  const bank = await makeBank(order, catalogue, async () => ({}));
  return read(format, await BANK_FORMATS[format].write(bank));
}

const braced = (text) => text.replace(/[{}]/g, '$&$&');
/** A query that comes to this word. */
const literal = (word) => `'${braced(word).replaceAll('\\', '\\\\')}'`;

describe.each(['moodle', 'qti'])('%s', (format) => {
  describe('a bank of every kind', () => {
    let [bank, key] = [];
    beforeAll(() => {
      const file = join(folder, format);
      const order = ['--seed', SEED, '--variants', '3', '--bank', format, '-o', file];
      expect(mmscope(['exercises', ...EVERY, ...order])).toMatchObject({ status: 0, stderr: '' });
      bank = read(format, readFileSync(file));
      const options = ['--seed', SEED, '--count', `${3 * bank.groups.length}`, '--key', '--json'];
      const { kinds, questions } = JSON.parse(mmscope(['exercises', ...EVERY, ...options]).stdout);
      key = kinds.map((kind) => questions.filter((it) => it.kind === kind));
    }, 60_000);

    test('has a group for each kind, with its variants', () => {
      expect(bank.groups.map(({ title, questions }) => [title, questions.length])).toEqual(
        key.map(([{ title }]) => [title, 3]),
      );
    });

    test("accepts the key's answers in either case, and no others", () => {
      for (const [at, { id, answer, reason }] of key.flat().entries()) {
        const { blanks, feedback } = bank.questions[at];
        const parts = blanks.length > 1 ? answer.split(' ') : [answer];
        expect(blanks.length, id).toBe(parts.length);
        for (const [place, { accepts, choices }] of blanks.entries()) {
          const right = parts[place];
          const near = [`${right}1`, `1${right}`, `${Number(right) + 1}`, `${Number(right) - 1}`];
          const given = choices ?? [right.toUpperCase(), ...near];
          expect(given.filter(accepts), id).toEqual([choices ? right : right.toUpperCase()]);
          expect(feedback.text, id).toContain(right);
        }
        expect(feedback.text, id).toContain(reason.replaceAll('`', ''));
      }
    });

    test('holds every picture that it shows, as SVG that needs nothing else', () => {
      const shown = (part) => bank.questions.flatMap((it) => it[part].pictures);
      expect(shown('body').length).toBeGreaterThan(10);
      // Canvas would keep an answer's picture where students may find it.
      expect(shown('feedback').length).toBe(format === 'moodle' ? bank.questions.length : 0);
      for (const svg of [...shown('body'), ...shown('feedback')]) {
        const { name, attributes } = parseXml(svg).root;
        expect([name, attributes.xmlns]).toEqual(['svg', 'http://www.w3.org/2000/svg']);
        expect(svg).not.toMatch(/<script|@import|url\((?!["']?#)|href="(?!#)|NaN|undefined/);
        expect(svg).not.toContain(SEED);
      }
    });

    test('does not show its seed', () => {
      expect(bank.files.filter((it) => it.includes(SEED))).toEqual([]);
    });
  });

  test("an instructor's text stays text", async () => {
    const signs = String.raw`/<script>a</script> ]]> & &lt; "b" 'c' {1:SA:=x} {#1} [blank1] @@PLUGINFILE@@/d $$e$$ \(f\) $IMS-CC-FILEBASE$ 𝒜𠮷/`;
    const [typed, shown] = [`${signs}\x01\x1b\uFFFF\uD800.`, `${signs}${'\uFFFD'.repeat(4)}.`];
    const [prompt, ask, label, explanation] = ['P', 'A', 'L', 'E'].map((it) => it + braced(typed));
    const answer = { [label]: 'pgfault', Other: 'pgfault + 1' };
    const { groups, questions } = await ownBank(format, {
      title: typed,
      prompt,
      ask,
      answer,
      explanation,
    });
    const [{ title, body, feedback, blanks }] = questions;
    expect(groups.map((it) => it.title)).toEqual([shown]);
    expect(title).toContain(shown);
    for (const part of ['P', 'A', 'L']) expect(body.text).toContain(part + shown);
    for (const part of ['L', 'E']) expect(feedback.text).toContain(part + shown);
    expect(blanks.map(({ accepts }) => ['2', '3', 'x'].filter(accepts))).toEqual([['2'], ['3']]);
    for (const { tags, html } of [body, feedback]) {
      expect(tags.filter((it) => !TAGS.includes(it))).toEqual([]);
      expect(html).not.toMatch(/\$\$|\\\(|\$IMS/);
    }
  });

  test('an answer may hold the signs of a platform', async () => {
    const words = ['a}b#c{', '=%50%', '*a\\*', '<b>&"c"', '[blank1]]]>', 'é𠮷'];
    const answer = Object.fromEntries(words.map((it, at) => [`Part ${at}`, literal(it)]));
    const [{ blanks }] = (await ownBank(format, { answer })).questions;
    expect(blanks.map(({ accepts }) => [...words, 'a'].filter(accepts))).toEqual(
      words.map((it) => [it]),
    );
  });

  test('a number is right if it rounds to the answer', async () => {
    const { questions } = await ownBank(
      format,
      { answer: '-pgfault / 3', decimals: 2 },
      { answer: 'pgfault / 1000000', decimals: 6 },
      { answer: 'pgfault - 2' },
    );
    const given = ['-0.67', '-0.6667', '-0.66', '0.67', '0.000002', '0.000003', '0'];
    expect(questions.map(({ blanks: [{ accepts }] }) => given.filter(accepts))).toEqual([
      ['-0.67', '-0.6667'],
      ['0.000002'],
      ['0'],
    ]);
  });

  test('kinds with one title, however long, stay apart', async () => {
    const title = '<'.repeat(300);
    expect((await ownBank(format, { title }, { title })).groups.length).toBe(2);
  });
});

test.each([
  ['moodle', { answer: literal('a~b') }, 'Moodle cannot take "a~b" as an answer'],
  ['moodle', { answer: literal('a\\') }, 'Moodle cannot take'],
  ['moodle', { answer: literal('a&') }, 'Moodle cannot take'],
  ['qti', { prompt: 'word '.repeat(4000) }, 'this question is too long for Canvas'],
])('what %s would spoil is refused (%#)', async (format, question, message) => {
  await expect(ownBank(format, question)).rejects.toThrow(`own:q0: ${message}`);
});

test('QTI identifiers are the same for the same bank, and differ for another', async () => {
  const changes = [{}, {}, { prompt: 'Not so.' }, { answer: 'pgfault + 1' }];
  const [first, ...others] = await Promise.all(
    changes.map(async (it) => (await ownBank('qti', it)).idents),
  );
  expect(others.map((idents) => idents.filter((it) => first.includes(it)))).toEqual([
    first,
    ['root_section'],
    ['root_section'],
  ]);
});
