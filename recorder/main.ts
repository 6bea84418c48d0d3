// `npm run record`: see docs/recorder.md.
import { constants } from 'node:os';
import { Command } from 'commander';
import { listOf, quote } from '../lib/text/index.ts';
import { ARCH_NAMES, ARCHS } from './arch.ts';
import { GuestError, SetupError } from './errors.ts';
import { FAMILY_NAMES, generate } from './generate.ts';
import { record } from './record.ts';

const GENERATE_USAGE = '--generate FOLDER ARCH FAMILY FIRST_SEED COUNT';

const program: Command = new Command('npm run record --')
  .usage(`FILE.scn...\n       npm run record -- ${GENERATE_USAGE}`)
  .description('Record scenarios on real Linux under QEMU, and compare the simulator with it')
  .argument('<arguments...>')
  .option('--generate', `write random scenarios of a family: ${listOf(FAMILY_NAMES)}`)
  .showHelpAfterError()
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

function choice<T extends string>(word: string, choices: readonly T[]): T {
  const found = choices.find((it) => it === word);
  return found ?? program.error(`expected ${listOf(choices)}, not ${quote(word)}`);
}

function wholeNumber(word: string): number {
  if (!/^\d{1,9}$/.test(word)) program.error(`expected a whole number, not ${quote(word)}`);
  return Number(word);
}

function generateFrom(args: string[]): void {
  if (args.length !== 5) program.error(`expected ${GENERATE_USAGE}`);
  const [folder = '', arch = '', family = '', seed = '', count = ''] = args;
  const archs = family === 'huge' ? ARCH_NAMES.filter((it) => 'huge' in ARCHS[it]) : ARCH_NAMES;
  generate(
    folder,
    choice(arch, archs),
    choice(family, FAMILY_NAMES),
    wholeNumber(seed),
    wholeNumber(count),
  );
}

// A signal would otherwise skip the exit handler that stops QEMU and removes its disks.
for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

try {
  const { args } = program.parse();
  if (program.opts<{ generate?: true }>().generate) generateFrom(args);
  else process.exitCode = await record(args);
} catch (error) {
  const expected = error instanceof SetupError || error instanceof GuestError;
  if (!(error instanceof Error && (expected || 'syscall' in error))) throw error;
  console.error(error.message);
  process.exit(2);
}
