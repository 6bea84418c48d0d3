import { spawn, spawnSync } from 'node:child_process';

/** A failure that its message explains, so that no stack trace is printed. */
export class ScriptError extends Error {}

export function succeeds(command: string, args: string[]): boolean {
  return spawnSync(command, args, { stdio: 'ignore' }).status === 0;
}

export function run(command: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(command, args, {
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  if (status !== 0) throw new ScriptError(`${command} failed${error ? `: ${error.message}` : ''}`);
}

export async function main(script: () => void | Promise<void>): Promise<void> {
  try {
    await script();
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

/** Runs the command once for each list of arguments, all at the same time. */
export async function runTogether(command: string, lists: readonly string[][]): Promise<void> {
  const ends = lists.map(
    (args) =>
      new Promise((resolve) =>
        spawn(command, args, { stdio: 'inherit' }).on('error', resolve).on('exit', resolve),
      ),
  );
  if ((await Promise.all(ends)).some((status) => status !== 0))
    throw new ScriptError(`${command} failed`);
}
