// The files that the instructors' pages show, saved and run as those pages say.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { mmscope } from '../support/cli.ts';

const root = mkdtempSync(join(tmpdir(), 'mmscope '));
afterAll(() => rmSync(root, { recursive: true }));

const blocksIn = (page, language) =>
  [...readFileSync(`docs/${page}.md`, 'utf8').matchAll(/^(`{3,})(\w*)\n(.*?)^\1$/gms)]
    .filter((match) => match[2] === language)
    .map((match) => match[3]);

function save(name, blocks) {
  writeFileSync(join(root, name), blocks.join('\n'));
  return join(root, name);
}

test('the lesson passes its check, with either challenge', () => {
  const [lesson, challenge, race] = blocksIn('lessons', 'markdown');
  const files = [save('a.md', [lesson, challenge]), save('b.md', [lesson, race])];
  expect(mmscope(['check', '--strict', ...files])).toMatchObject({ status: 0, stderr: '' });
});

test('the benchmark runs, with its finding and its profile', () => {
  save('heap.scn', blocksIn('benchmark-files', 'scenario'));
  const file = save('heap.yaml', blocksIn('benchmark-files', 'yaml'));
  expect(mmscope(['bench', file]).stdout).toMatch(/8 faults become 8.*clear_page/s);
});
