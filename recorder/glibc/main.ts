// `npm run record:glibc`: see docs/recorder.md.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range } from 'd3-array';
import { execute } from '../host.ts';
import { FAMILIES, modelled, PROGRAMS, randomProgram, type Step } from './programs.ts';

const folder = mkdtempSync(join(tmpdir(), 'mmscope-'));
const [program, log] = [join(folder, 'allocate'), join(folder, 'log')];

/** In the form of `modelled`. */
function observed(steps: readonly Step[]): string[] {
  execute('strace', ['-e', 'trace=brk,mmap,munmap,write', '-o', log, program], {
    input: steps.join(' '),
    env: {},
  });
  const [, start = '', ...parts] = readFileSync(log, 'utf8').split(/^write\(1, "(\w+)".*$/m);
  const offsetOf = (address = ''): bigint => BigInt(address) - BigInt(start);
  return steps.map((step, at) => {
    const calls = [
      ...(parts[2 * at] ?? '').matchAll(/^(brk|mmap|munmap)\((\w+)(?:, (\d+))?/gm),
    ].map(([, name, address, size]) => `${name} ${size ?? offsetOf(address)}`);
    const inHeap = step.startsWith('+') && !calls.some((it) => it.startsWith('mmap'));
    return [...calls, ...(inHeap ? [`at ${offsetOf(parts[2 * at + 1])}`] : [])].join(', ');
  });
}

async function agrees(
  name: string,
  steps: readonly Step[],
  real = observed(steps),
): Promise<boolean> {
  const ours = await modelled(steps);
  const at = real.findIndex((it, step) => it !== ours[step]);
  if (at >= 0)
    console.log(
      `${name}, step ${at} (${steps[at]}): glibc has "${real[at]}", and the model "${ours[at]}"`,
    );
  return at < 0;
}

try {
  execute('cc', ['-O0', '-o', program, 'recorder/glibc/allocate.c']);
  const [results, outcomes] = [[] as boolean[], {} as Record<string, string>];
  for (const [name, make] of Object.entries(PROGRAMS)) {
    const real = observed(make());
    outcomes[name] = real.join(';');
    results.push(await agrees(name, make(), real));
  }
  const version = execute('getconf', ['GNU_LIBC_VERSION']).trim();
  writeFileSync('tests/glibc/outcomes.json', `${JSON.stringify({ version, outcomes }, null, 2)}\n`);
  for (const seed of range(100, 100 + Number(process.argv[2] ?? 0)))
    for (const family of FAMILIES)
      results.push(await agrees(`${family} ${seed}`, randomProgram(family, seed, 3000)));
  console.log(
    `${results.filter(Boolean).length} of ${results.length} programs agree with ${version}`,
  );
  process.exitCode = Number(results.includes(false));
} finally {
  rmSync(folder, { recursive: true });
}
