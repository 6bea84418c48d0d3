import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compile } from '../../lib/scenario/index.ts';
import { decodeText, InputError } from '../../lib/text/index.ts';
import { complaint, run } from '../support/run.ts';
import { SEED, sampleScenarios } from '../support/scenarios.ts';

const START = 'spawn p\np: mmap heap 4p rw at=0x10000000\n';
const valuesOf = async (text) => (await run(`${START}${text}\np: read heap`)).results.at(-1).values;

describe('loops and arithmetic', () => {
  test.each([
    ['repeat 4 as i\np: write heap[{i}] {40 + i}\nend', [40, 41, 42, 43]],
    ['repeat 4 as i\np: write heap[{3 - i}] {1 + 2 * (i + 1) - -i}\nend', [12, 9, 6, 3]],
    ['repeat 4 as i\np: write heap[{i}] {(i - 7) / 2 + 10 + (i - 7) % 2 * 3}\nend', [4, 7, 5, 8]],
    [
      'repeat 2 as i\nrepeat 2 as j\np: write heap[{2*i + j}] 1{i}{j}\nend\nend',
      [100, 101, 110, 111],
    ],
    ['repeat 3 as i\nrepeat {i} as i\np: write heap[{i}] 5\nend\nend', [5, 5, 0, 0]],
    ['repeat 0\np: write heap\nend', [0, 0, 0, 0]],
    ['repeat 1 as i\np: write heap[{i + 1} : {i + 3}] 0xF{i}\nend', [0, 240, 240, 0]],
    ['p: write heap[{1 + 1}] 4294967295', [0, 0, 4294967295, 0]],
  ])('%j', async (text, values) => {
    expect(await valuesOf(text)).toEqual(values);
  });

  test('arithmetic is spelled into names, sizes and addresses', async () => {
    const { processes } = await run(
      `${START}repeat 2 as i\np: fork c{i}\nc{i}: mmap m{i} {i + 1}p r at=0x2{i}000\nend\n` +
        'c0: exit\nc1: munmap heap\nrepeat 1 as i\nc1: mmap z {4 * (i + 2)}K none at={0x30000 + i}\nend',
    );
    expect(Object.keys(processes)).toEqual(['p', 'c1']);
    expect(processes.c1.vmas.map(({ start, end, perms }) => `${start}-${end} ${perms}`)).toEqual([
      '0x21000-0x23000 r--p',
      '0x30000-0x32000 ---p',
    ]);
  });

  test('only commands have results, one for each time they run', async () => {
    const { results } = await run('set ram 1M\nrepeat 2\nspawn p\np: exit\nend');
    expect(results.map(({ line }) => line)).toEqual([3, 4, 3, 4]);
  });

  test('a name may be any word, even one that JavaScript or the language uses', async () => {
    const { processes } = await run(
      'spawn __proto__\nspawn end\nend: fork élève\nspawn P\nspawn p',
    );
    expect(Object.keys(processes)).toEqual(['__proto__', 'end', 'élève', 'P', 'p']);
  });
});

describe('expect', () => {
  test.each([
    ['expect pgfault == 2', undefined],
    ['expect faults >= 2', undefined],
    ['expect status != sigsegv', undefined],
    ['p: expect value heap[2:4] == 0', undefined],
    ['p: expect rss <= 2', undefined],
    ['expect pgfault < 2', 'expected pgfault < 2, but it is 2'],
    ['expect status == ENOMEM', 'expected status == ENOMEM, but it is ok'],
    ['p: expect value heap == 7', 'expected value == 7, but it is 0 at page 2'],
    ['p: expect mapcount heap[1] > 1', 'expected mapcount > 1, but it is 1 at page 1'],
    ['p: expect vmas != 1', 'expected vmas != 1, but it is 1'],
    [
      'p: expect value heap[4] == 0',
      'expected value == 0, but the process or its page is not there',
    ],
  ])('%s', async (line, message) => {
    const { failures, results, counters } = await run(`${START}p: write heap[0:2] 7\n${line}`);
    expect(failures.map((it) => [it.line, it.message])).toEqual(message ? [[4, message]] : []);
    expect(results.at(-1).status).toBe(message ? 'failed' : 'ok');
    expect(counters.pgfault).toBe(2);
  });
});

describe('a mistake gets its place and cause', () => {
  test.each([
    ['p: wirte heap', '3:4: expected a command, not "wirte"; did you mean "write"?'],
    ['spwan q', '3:1: expected a command or "PROCESS:", not "spwan"; did you mean "spawn"?'],
    ['p write heap', `3:1: expected a colon after the process's name; did you mean "p: write"?`],
    ['write heap', '3:1: expected a process to run this; did you mean "P: write …"?'],
    ['p: read haep[1]', '3:9: no mapping is named "haep"; did you mean "heap"?'],
    ['P: exit', '3:1: no process is named "P"; did you mean "p"?'],
    ['p: mmap x 4p', '3:13: expected permissions, such as rw (P: mmap NAME SIZE PROT'],
    [
      'p: mmap x 4pages rw',
      '3:11: expected a size such as 4p or 64K, not "4pages"; did you mean "4p"?',
    ],
    [
      'p: mmap x 1p rw-',
      '3:14: expected rights: "none" or letters of "rwx", not "rw-"; did you mean "rw"?',
    ],
    [
      'p: mmap x 1p rw at=1000',
      '3:20: expected an address such as 0x10000000, not "1000"; did you mean "0x1000"?',
    ],
    ['p: mmap x 1p rw at=0x1000 at=0x2000', '3:27: at= is given twice'],
    ['p: write heap 4294967296', "3:15: a page's value cannot be more than 4294967295"],
    ['p: write heap -1', "3:15: a page's value cannot be negative"],
    ['p: write heap[1', '3:14: expected a "]" to close this "["'],
    ['p: write heap[3:1]', '3:15: this range ends before its first page, 3'],
    ['p: exit now', '3:9: expected the end of the line, not "now"'],
    [
      'repeat 2 as i\np: read heap[i]\nend',
      '4:14: expected a page number such as 2, not "i"; did you mean "{i}"?',
    ],
    [
      'repeat 2 as row\np: read heap[{rwo}]\nend',
      '4:15: no loop here has a variable "rwo"; did you mean "row"?',
    ],
    ['p: write heap {1 +}', '3:19: expected a number or a loop variable, not "}"'],
    ['  repeat 2', '3:3: expected an "end" to close this "repeat"'],
    ['end', '3:1: this "end" has no "repeat", "if" or "parallel" before it'],
    ['set ram 1M', '3:1: "set" must come before the first other command'],
    ['expect cow_copys == 1', 'did you mean "cow_copies"?'],
    ['p: \u001b[31mexit', '3:4: expected text, not the control character "\\u{1b}"'],
    // These show only as the scenario runs.
    ['p: exit\np: read heap', '4:1: "p" exited on line 3'],
    ['q: exit\nspawn q', '3:1: no process is named "q" yet'],
    ['repeat 2\np: fork c\nend', '4:9: there is already a process named "c", from line 4'],
    ['spawn q\nq: read heap', '4:9: this process has no mapping named "heap"'],
    ['repeat 2 as i\np: write heap {6 / i}\nend', '4:18: this divides by zero'],
    [
      'repeat 2 as i\np: read heap[{i - 1}]\nend',
      '4:14: a page number cannot be negative, but this is -1',
    ],
    ['repeat 3 as i\np: read heap[{i}:1]\nend', '4:9: this range ends before its first page, 2'],
    [
      'repeat 3 as i\np: write heap {i * 0x7000000000000000 * 0}\nend',
      '4:18: this number does not fit in 64 bits',
    ],
    ['repeat 1 as i\np: write heap 1{i - 1}\nend', '4:15: the arithmetic turns this into "1-1"'],
  ])('%j', async (lines, message) => {
    expect(await complaint(START + lines)).toContain(message);
  });

  test.each([
    ['set rma 1M', '1:5: expected a setting, not "rma"; did you mean "ram"?'],
    ['set arch x86_64', '1:10: expected a value for arch, not "x86_64"; did you mean "x86-64"?'],
    [
      'set cache_colour 12K',
      '1:18: cache_colour must be 0, or a power of two from 4K up, such as 16K',
    ],
    ['set arch mips32\nset ram 1G', '2:9: mips32 can have at most 512M of ram'],
    [
      'file data 1p\nspawn p\np: pread dtaa 0 1',
      '3:10: no file is named "dtaa"; did you mean "data"?',
    ],
    ['file f 1p\nfile f 1p', '2:6: there is already a file named "f"'],
    ['set ram 65G', '1:9: a size cannot be more than 64G, but this is 65G'],
    ['set ram 1M\nset reserved 1M', '2:14: ram must be at least 8K more than reserved'],
    ['repeat 1\n'.repeat(33), '33:1: blocks are limited to 32'],
    [`spawn ${'x'.repeat(65)}`, '1:7: a name is limited to 64 bytes'],
    [`repeat {${'('.repeat(9000)}}`, '1:8: arithmetic is limited to 128 parts'],
    ['#'.repeat(9 * 2 ** 20), 'longer than the limit of 8 MiB'],
  ])('case %#', async (text, message) => {
    expect(await complaint(text)).toContain(message);
  });

  test('each bad line is reported, and a bad repeat does not blame its end', async () => {
    const lines = (await complaint('repeat x\nspawn\nend\nfoo')).split('\n');
    expect(lines.map((line) => line.split(':')[0])).toEqual(['1', '2', '4']);
  });

  test('a damaged scenario compiles or is refused with a place inside it', () => {
    const damage = fc.tuple(
      fc.nat(),
      fc.nat(4),
      fc.string({ unit: fc.constantFrom(...'{}[]:=#-0x9pi \n/(') }),
    );
    fc.assert(
      fc.property(fc.constantFrom(...sampleScenarios(20)), damage, (whole, [at, cut, junk]) => {
        const start = at % whole.length;
        const text = whole.slice(0, start) + junk + whole.slice(start + cut);
        try {
          compile(text);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          for (const { place } of error.problems) {
            expect(place.column).toBeLessThanOrEqual(text.split('\n')[place.line - 1].length + 1);
          }
        }
      }),
      { seed: SEED, numRuns: 2000 },
    );
  });
});

describe('however the file was saved', () => {
  const clean =
    '# café\nset ram 1M\nspawn p\np: mmap heap 8K rw at=0xabc000\np: write heap[1] 7\np: read heap\n';
  const utf16 = (text) => Buffer.from(text, 'utf16le');
  test.each([
    ['CRLF', Buffer.from(clean.replaceAll('\n', '\r\n'))],
    ['CR', Buffer.from(clean.replaceAll('\n', '\r'))],
    ['a byte-order mark', Buffer.from(`\uFEFF${clean}`)],
    ['UTF-16', utf16(`\uFEFF${clean}`)],
    ['UTF-16, big-endian and unmarked', utf16(clean).swap16()],
    ['Latin-1', Buffer.from(clean, 'latin1')],
    [
      'tabs and non-breaking spaces',
      Buffer.from(clean.replaceAll(': ', ' :\t').replaceAll(' ', '\u00A0')),
    ],
    ['no last newline', Buffer.from(clean.trimEnd())],
    [
      'capitals and long units',
      Buffer.from(
        clean
          .replace('set ram 1M', 'SET RAM 1MB')
          .replace('mmap heap 8K rw at=0xabc', 'MMAP heap 8KiB RW AT=0XABC'),
      ),
    ],
  ])('%s gives the same result', async (_, bytes) => {
    expect(await run(decodeText(bytes))).toEqual(await run(clean));
  });
});
