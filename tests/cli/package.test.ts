// The package as someone else installs it, with no checkout and no compiler.
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serving } from '../support/cli.ts';

const folder = mkdtempSync(join(tmpdir(), 'mmscope '));
const [source, project] = [join(folder, 'source'), join(folder, 'project')];
const there = { cwd: project, encoding: 'utf8' };
const SCENARIO = 'spawn p\np: mmap heap 3p rw\np: write heap 7\np: read heap';
afterAll(() => rmSync(folder, { recursive: true }));

beforeAll(() => {
  // Without its scripts, since packing would build dist/ anew under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const name of manifest.files) cpSync(name, join(source, name), { recursive: true });
  writeFileSync(join(source, 'package.json'), JSON.stringify(manifest));
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(project, 'a.scn'), SCENARIO);
  execSync('npm install --install-links --offline --no-audit ../source', there);
  rmSync(source, { recursive: true });
}, 60_000);

test('its command runs and exports', () => {
  const report = JSON.parse(execSync('npx --offline mmscope run a.scn --json', there));
  expect(report.counters.pgfault).toBe(3);
  execSync('npx --offline mmscope export fork-and-cow -o a.html', there);
  expect(readFileSync(join(project, 'a.html'), 'utf8')).toContain('lesson="fork-and-cow"');
});

test('it serves the site to this computer, and nothing from outside that folder', async () => {
  const { url, stop } = await serving(undefined, join(project, 'node_modules/mmscope/dist/cli.js'));
  const { port } = new URL(url);
  // fetch() would tidy the path before sending it.
  const status = (path) =>
    new Promise((done, failed) =>
      request({ host: '127.0.0.1', port, path }, (it) => done(it.resume().statusCode))
        .on('error', failed)
        .end(),
    );
  try {
    expect(await status('/index.html')).toBe(200);
    for (const path of [
      '/../cli.js',
      '/%2e%2e/cli.js',
      '/..%2f..%2fpackage.json',
      '/..\\cli.js',
      '/%',
      '/%00',
    ])
      expect([path, await status(path)]).toEqual([path, 404]);
  } finally {
    stop();
  }
});

test('its library runs, and has types that need nothing else', () => {
  const program = `import { InputError, run } from 'mmscope';
    const report = await run(${JSON.stringify(SCENARIO)}, { set: { cpus: 2 }, state: true });
    const mistake = await run('spwan p').catch((it) => it instanceof InputError && it.problems[0]?.place);
    console.log(JSON.stringify([report.counters.pgfault, report.time.cpus.length, report.results?.[3]?.values, mistake]));
    // @ts-expect-error
    report.counters.nonsense;`;
  writeFileSync(join(project, 'use.ts'), program);
  const tsc = resolve('node_modules/typescript/bin/tsc');
  execFileSync(
    'node',
    [tsc, '--strict', '--module', 'nodenext', '--target', 'es2022', 'use.ts'],
    there,
  );
  expect(JSON.parse(execFileSync('node', ['use.js'], there))).toEqual([
    3,
    2,
    [7, 7, 7],
    { line: 1, column: 1, length: 5 },
  ]);
});
