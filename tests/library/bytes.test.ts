// Accesses at a byte address.
import { expect, test } from 'vitest';
import { run } from '../../lib/index.ts';

const SETUP = 'spawn p\np: mmap h 2p rw at=0x40321000\n';
const results = async (lines, arch = 'x86-64') =>
  (await run(SETUP + lines, { set: { arch }, state: true, check: true })).results.slice(2);

test.each(['x86-64', 'i386', 'i386-pae', 'armv7', 'arm64', 'mips32', 'riscv64'])(
  'on %s, the offset is appended to the frame',
  async (arch) => {
    const text = `${SETUP}p: write 0x40322e48 9\np: read 0x40322FFF\np: read h[1]`;
    const { results: all, processes } = await run(text, {
      set: { arch },
      state: true,
      check: true,
    });
    const frame = processes.p.pages['0x40322000'].frame.toString(16);
    expect(all.slice(2)).toEqual([
      { line: 3, status: 'ok', faults: 1, major_faults: 0, physical: `0x${frame}e48` },
      { line: 4, status: 'ok', faults: 0, major_faults: 0, values: [9], physical: `0x${frame}fff` },
      { line: 5, status: 'ok', faults: 0, major_faults: 0, values: [9] },
    ]);
  },
);

test.each([
  ['x86-64', '0x40320fff'],
  ['x86-64', '0x1000040321000'],
  ['i386', '0x140321000'],
  ['armv7', '0x140321000'],
  ['arm64', '0x0'],
  ['riscv64', '0x8040321000'],
])('on %s, %s is in no VMA, though its low bits may match one', async (arch, address) => {
  const [, read] = await results(`p: write h\np: read ${address}`, arch);
  expect(read).toEqual({ line: 4, status: 'SIGSEGV', faults: 0, major_faults: 0, values: [] });
});

test('a mapping whose name looks like an address keeps its meaning', async () => {
  const [, , read] = await results('p: mmap 0x10 2p rw\np: write 0x10 5\np: read 0x10');
  expect(read.values).toEqual([5, 5]);
});
