// Records a batch of scenarios, booting once for each architecture. One failure spoils no other.
import { readFileSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { formatProblem, InputError } from '../lib/text/index.ts';
import type { ArchName } from './arch.ts';
import { departures } from './compare.ts';
import { GuestError, UnclearRun } from './errors.ts';
import { formatRecording } from './format.ts';
import { requirePackages } from './host.ts';
import { Kernel } from './kernel.ts';
import { Machine } from './machine.ts';
import { type Plan, planRecording } from './plan.ts';
import { play } from './play.ts';
import { hasAnonVmas, type Recording } from './recording.ts';

const ATTEMPTS = 3;
const SHOWN_DEPARTURES = 4;

interface Job {
  readonly path: string;
  readonly plan: Plan;
}

interface Guest {
  readonly machine: Machine;
  readonly kernel: Kernel | undefined;
}

interface Tally {
  recorded: number;
  agreeing: number;
}

function complain(path: string, { problems }: InputError): void {
  for (const problem of problems) console.error(formatProblem(problem, path));
}

function readJob(path: string): Job | undefined {
  try {
    if (path.endsWith('.scn')) return { path, plan: planRecording(readFileSync(path, 'utf8')) };
    console.error(`${path}: expected a file whose name ends in .scn`);
  } catch (error) {
    if (error instanceof InputError) complain(path, error);
    else if (error instanceof Error && 'syscall' in error)
      console.error(`${path}: ${error.message}`);
    else throw error;
  }
  return undefined;
}

async function boot(arch: ArchName): Promise<Guest> {
  console.error(`booting Linux on ${arch}`);
  const machine = await Machine.boot(arch);
  return { machine, kernel: hasAnonVmas(arch) ? await Kernel.of(machine) : undefined };
}

/** An unclear run is tried again: frames fall differently each time, and so do stale tables. */
async function clearRun(plan: Plan, { machine, kernel }: Guest): Promise<Recording> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await play(plan, machine, kernel);
    } catch (error) {
      if (!(error instanceof UnclearRun) || attempt === ATTEMPTS) throw error;
    }
  }
}

async function recordOne({ path, plan }: Job, guest: Guest, tally: Tally): Promise<void> {
  const recording = await clearRun(plan, guest);
  if (!isDeepStrictEqual(recording, await clearRun(plan, guest))) {
    throw new UnclearRun('two runs differ');
  }
  writeFileSync(path.replace(/scn$/, 'json'), formatRecording(guest.machine.release, recording));
  tally.recorded++;
  const found = await departures(plan, recording);
  if (found.length === 0) tally.agreeing++;
  console.log(`${path}: recorded; the simulator ${found.length === 0 ? 'agrees' : 'differs'}`);
  for (const departure of found.slice(0, SHOWN_DEPARTURES)) console.log(`  ${departure}`);
}

async function recordArch(arch: ArchName, jobs: readonly Job[], tally: Tally): Promise<void> {
  let guest: Guest | undefined;
  try {
    for (const job of jobs) {
      guest ??= await boot(arch);
      try {
        await recordOne(job, guest, tally);
      } catch (error) {
        if (error instanceof InputError) complain(job.path, error);
        else if (error instanceof UnclearRun || error instanceof GuestError) {
          console.error(`${job.path}: not recorded: ${error.message}`);
        } else throw error;
        if (error instanceof GuestError) {
          guest.machine.close();
          guest = undefined;
        }
      }
    }
  } finally {
    guest?.machine.close();
  }
}

/** Returns the exit status. */
export async function record(paths: readonly string[]): Promise<number> {
  // Booting is slow, so every file is read first.
  const jobs = paths.flatMap((path) => readJob(path) ?? []);
  if (jobs.length < paths.length) return 2;
  const archs = [...new Set(jobs.map(({ plan }) => plan.arch))];
  requirePackages(archs);
  const tally: Tally = { recorded: 0, agreeing: 0 };
  for (const arch of archs) {
    await recordArch(
      arch,
      jobs.filter(({ plan }) => plan.arch === arch),
      tally,
    );
  }
  console.log(
    `${tally.recorded} of ${jobs.length} recorded; the simulator agrees with ${tally.agreeing}`,
  );
  return tally.agreeing === jobs.length ? 0 : 1;
}
