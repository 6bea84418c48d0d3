import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { availableParallelism, constants, setPriority } from 'node:os';
import { readText } from './files.ts';

/** A failure that its message explains, so that no stack trace is printed. */
export class ScriptError extends Error {}

export function succeeds(command: string, args: string[]): boolean {
  return spawnSync(command, args, { stdio: 'ignore' }).status === 0;
}

export const output = (command: string, args: string[]): string =>
  execFileSync(command, args, { encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY });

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

/** A program and its arguments. */
export type Command = readonly [program: string, ...args: string[]];

/** A package's program, by way of Node: npm's own launchers need a shell on Windows. */
export function tool(name: string, ...args: string[]): Command {
  const folder = `node_modules/${name}`;
  const { bin } = JSON.parse(readText(`${folder}/package.json`)) as {
    bin: string | Record<string, string>;
  };
  const script = typeof bin === 'string' ? bin : Object.values(bin)[0];
  return [process.execPath, `${folder}/${script}`, ...args];
}

interface StartOptions {
  /** Show the output as it comes. Otherwise it is held back, so that it cannot mix with another's. */
  readonly live?: boolean;
  /** Asked as each command starts: whether it should give way to other work. */
  readonly givesWay?: () => boolean;
  /** Once this is aborted, no command starts. Those that are running finish. */
  readonly signal?: AbortSignal;
}

/** Like `run`, but lets other work go on. The output of a failure is in the error's message. */
export async function start(command: Command, options: StartOptions = {}): Promise<void> {
  const { live, givesWay, signal } = options;
  signal?.throwIfAborted();
  const [program, ...args] = command;
  const child = spawn(program, args, { stdio: live ? 'inherit' : ['ignore', 'pipe', 'pipe'] });
  if (child.pid && givesWay?.()) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  const chunks: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (it) => chunks.push(it));
  const end = await new Promise((resolve) =>
    child.on('error', resolve).on('close', (status, killer) => resolve(killer ?? status)),
  );
  const output = Buffer.concat(chunks).toString();
  if (end !== 0)
    throw new ScriptError(
      `${output}${program === process.execPath ? args[0] : program} failed (${end})`,
    );
  process.stdout.write(output);
}

/** Runs the commands one to a core, and reports every one that fails. */
export async function startAll(
  commands: readonly Command[],
  options?: StartOptions,
): Promise<void> {
  const waiting = commands.values();
  const errors: unknown[] = [];
  async function work(): Promise<void> {
    for (const command of waiting) await start(command, options).catch((it) => errors.push(it));
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  // A mistake in a header is reported alike for every file that includes it.
  const messages = new Set(errors.flatMap((it) => (it instanceof ScriptError ? [it.message] : [])));
  if (messages.size > 0) throw new ScriptError([...messages].join('\n'));
  if (errors.length > 0) throw errors[0];
}
