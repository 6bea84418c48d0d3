// The linter's rules on imports, tried on a small tree that breaks each of them.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

/** What the linter says of files that each import another. */
function lint(...imports) {
  const root = mkdtempSync(join(tmpdir(), 'layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const name of ['biome.json', 'biome.layers.json', '.gitignore'])
    copyFileSync(name, join(root, name));
  function write(path, text) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  for (const [, to] of imports) write(to, 'export const value = 1;\n');
  for (const [from, to] of imports) {
    const path = relative(dirname(from), to).replace(/^(?!\.)/, './');
    write(from, `import { value as other } from '${path}';\nexport const value = () => other;\n`);
  }
  const biome = resolve('node_modules/@biomejs/biome/bin/biome');
  const { status, stderr } = spawnSync('node', [biome, 'lint', '.'], {
    cwd: root,
    encoding: 'utf8',
  });
  return status === 0 ? 'passes' : /noRestrictedImports|noImportCycles|$/.exec(stderr)[0];
}

test.each([
  ['wasm/a.ts', 'lib/text/index.ts'],
  ['lib/text/a.ts', 'web/ui/a.ts'],
  ['lib/lesson/a.ts', 'lib/text/a.ts'],
  ['cli/a.ts', 'wasm/core.ts'],
  ['web/engine/a.ts', 'web/stage/a.ts'],
  ['web/stage/a.ts', 'web/views/index.ts'],
  ['web/views/walk/a.ts', 'web/views/memory/a.ts'],
  ['web/views/walk/a.ts', 'web/figure/a.ts'],
  ['web/figure/a.ts', 'web/views/walk/a.ts'],
  ['web/pages/lab/a.ts', 'web/app/a.ts'],
])('%s may not import %s', (from, to) => {
  expect(lint([from, to])).toBe('noRestrictedImports');
});

test('imports may run down, but not in a circle', () => {
  const down = [
    'web/pages/lab/a.ts',
    'web/figure/a.ts',
    'web/stage/a.ts',
    'lib/text/index.ts',
    'wasm/index.ts',
  ];
  expect(lint(...down.slice(1).map((to, at) => [down[at], to]))).toBe('passes');
  expect(lint(['web/ui/a.ts', 'web/ui/b.ts'], ['web/ui/b.ts', 'web/ui/a.ts'])).toBe(
    'noImportCycles',
  );
});
