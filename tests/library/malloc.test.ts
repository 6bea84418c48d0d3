// malloc and free, against recordings of real glibc.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { modelled, PROGRAMS } from '../../recorder/glibc/programs.ts';
import { complaint, run } from '../support/run.ts';

const { outcomes } = JSON.parse(readFileSync('tests/glibc/outcomes.json', 'utf8'));

test.each(Object.keys(PROGRAMS))(
  '%s: the same system calls and addresses as glibc',
  async (name) => {
    expect(await modelled(PROGRAMS[name]())).toEqual(outcomes[name].split(';'));
  },
);

test('of 1,000 filled blocks, 999 give nothing back, and the last all but 132 KiB', async () => {
  const filled = 'spawn p\nrepeat 1000 as i\n p: malloc b{i} 4080\n p: write b{i}\nend\n';
  const most = `${filled}repeat 999 as i\n p: free b{i}\nend\n`;
  const rssAfter = async (text) => (await run(text)).processes.p.rss / 1024;
  expect([await rssAfter(filled), await rssAfter(most)]).toEqual([4004, 4004]);
  expect(await rssAfter(`${most}p: free b999`)).toBe(132);
}, 30_000);

test('a child has its own copy of the free lists, and exec starts afresh', async () => {
  const { results } = await run(`spawn p
p: malloc a 2000
p: malloc b 24
p: free a
p: free b
p: fork c
c: malloc x 2000
c: malloc y 24
p: malloc z 2000
c: exec
c: malloc w 24`);
  const [a, b, x, y, z, w] = results.flatMap(({ address }) => address ?? []);
  expect([a, x, y, z, w]).toEqual(['0x80002a0', a, b, a, a]);
});

test("a malloc that waits for another thread's exec gets a block of the new heap", async () => {
  const { results } = await run(`set cpus 2
spawn p
p: thread t
p: mmap big 64p rw
p: write big
parallel
  t: exec
  p: compute 1us
  p: malloc a 100
end
p: write a 5
p: read a`);
  expect(results.slice(-3)).toMatchObject([
    { status: 'ok', address: '0x80002a0' },
    { status: 'ok' },
    { values: [5] },
  ]);
});

test('a second free is refused, and so is one of a mapping', async () => {
  const { results } = await run(
    'spawn p\np: malloc a 9\np: free a\np: free a\np: mmap m 1p r\np: free m',
  );
  expect(results.slice(2).map(({ status }) => status)).toEqual(['ok', 'EINVAL', 'ok', 'EINVAL']);
});

test('malloc starts at the break, and then owns it', async () => {
  const start = 'spawn p\np: brk heap 2p at=0x20000000\np: malloc a 8\n';
  expect((await run(start)).results.at(-1).address).toBe('0x200022a0');
  expect(await complaint(`${start}p: brk heap 0`)).toContain(
    '4:4: malloc moves this heap by itself',
  );
});

test('threads that allocate at once, short of memory, never get the same bytes', async () => {
  const { results, failures } = await run(`set cpus 4
set ram 1M
spawn p
repeat 4 as t
  p: thread t{t}
end
parallel
  repeat 4 as t
    repeat 20 as i
      t{t}: malloc keep{t}.{i} 9000
      t{t}: malloc gone{t} {60000 + 30000 * t}
      t{t}: write gone{t}
      t{t}: free gone{t}
    end
  end
end`);
  const kept = results
    .filter(({ line }) => line === 10)
    .map(({ address }) => Number(address))
    .sort((a, b) => a - b);
  expect([failures, results.filter(({ status }) => status !== 'ok')]).toEqual([[], []]);
  expect(kept.filter((it, at) => it - kept[at - 1] < 9000)).toEqual([]);
  expect(kept).toHaveLength(80);
});
