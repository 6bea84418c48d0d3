// The pictures of a whole process and of its heap, and their sentences.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importText } from '../../lib/import/index.ts';
import { plainText } from '../../lib/text/index.ts';
import { compose } from '../../web/stage/compose.ts';
import { ROOMY } from '../../web/stage/metrics.ts';
import { sidesOf } from '../support/sides.ts';

async function scenesOf(text, view, choose) {
  return (await sidesOf(text, { views: [view], choose })).map(
    ({ pictures, snapshot, run, range }) => {
      const { nodes } = compose(pictures, snapshot, ROOMY, { minWidth: 0, run, range });
      return {
        kind: snapshot.event.kind,
        sentence: plainText(snapshot.sentence),
        spoken: nodes.flatMap((it) => it.spoken ?? []).join('\n'),
        find: (key) => nodes.find((it) => it.key === key),
      };
    },
  );
}
const ends = (scenes) => scenes.filter(({ kind }) => kind === 'command_end');
const STACK = 'spawn p\np: mmap stack 4p rw growsdown at=0x20000000\n';

test.each([
  ['', -2045, "beyond the stack's limit of 8 MiB", "the stack's limit: 8 MiB"],
  ['p: mmap wall 1p r at=0x1ff00000\n', -16, 'in the guard gap of 1 MiB', 'the guard gap: 1 MiB'],
])('after %j, the SIGSEGV at stack[%d] has its reason', async (wall, page, said, drawn) => {
  const scenes = await scenesOf(`${STACK}${wall}p: write stack[${page}]`, 'regions');
  expect(scenes.find(({ kind }) => kind === 'segv_unmapped').sentence).toContain(said);
  const address = (0x20000000 + 4096 * page).toString(16);
  expect(scenes.at(-1).spoken).toContain(`The access at 0x${address} is stopped by ${drawn}`);
});

test('an address above a stack is just in no VMA', async () => {
  const scenes = await scenesOf(`${STACK}p: write stack[4]`, 'regions');
  expect(scenes.find(({ kind }) => kind === 'segv_unmapped').sentence).toContain('No VMA covers');
  expect(scenes.at(-1).spoken).not.toContain('is stopped');
});

test('what a stack has grown by is drawn, up to its very limit', async () => {
  const scenes = ends(
    await scenesOf(`${STACK}p: write stack[0]\np: write stack[-2044]`, 'regions'),
  );
  expect(scenes.at(-2).spoken).not.toContain('has grown');
  expect(scenes.at(-1).spoken).toContain('The stack has grown by 7.98 MiB');
});

test("the heap's bar of RAM gets shorter when memory goes back", async () => {
  const lines = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
  const text = [
    'spawn p',
    ...lines.map((it) => `p: malloc ${it} 100000\np: read ${it}[0]`),
    'p: write h',
    ...lines.map((it) => `p: free ${it}`),
  ];
  const [full, trimmed] = ends(await scenesOf(text.join('\n'), 'heap'))
    .slice(-2)
    .map(({ find }) => [
      find('heap:total:1:bar').width,
      Number.parseFloat(find('heap:total:1:size').text),
    ]);
  expect(trimmed[1]).toBeLessThan(full[1]);
  expect(trimmed[0] / full[0]).toBeCloseTo(trimmed[1] / full[1]);
});

test('imported maps end on the whole process, and constants are called so', async () => {
  const { scenario } = await importText(readFileSync('tests/imports/threads.maps', 'utf8'));
  expect((await scenesOf(scenario, 'regions')).at(-1).sentence).toMatch(
    /^This is threads as the file shows it/,
  );
  const text =
    'set residency unknown\nfile f 2p\nspawn p\np: mmap a 1p rx file=f\np: mmap b 1p r file=f offset=1p\np: mmap libc.bss5 1p rw';
  const { spoken } = (await scenesOf(text, 'regions')).at(-1);
  expect(spoken).toContain('f: constants');
  expect(spoken).toContain("libc's zeroed data: writable");
});
