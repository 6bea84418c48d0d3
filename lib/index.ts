// What `import … from 'mmscope'` gives. Every later release must keep all of it: see docs/library.md.
import { CoreFull } from '../wasm/index.ts';
import { compile, type Report, runScenario } from './scenario/index.ts';
import { fail } from './text/index.ts';

export type { Report } from './scenario/index.ts';
export { InputError, type Place, type Problem } from './text/index.ts';

export interface RunOptions {
  /** Settings and parameters that win over the scenario's own, such as `{ ram: '128M', cpus: 2 }`. */
  readonly set?: Readonly<Record<string, string | number>>;
  /** Also report each command's result, and every live process's VMAs and pages. */
  readonly state?: boolean;
  /** Check the kernel's invariants after every command. */
  readonly check?: boolean;
}

/** Runs a scenario's text to its end. A mistake in it rejects with an `InputError`. */
export async function run(scenario: string, options: RunOptions = {}): Promise<Report> {
  if (typeof scenario !== 'string')
    throw new TypeError("run() takes a scenario's text, as a string");
  const { set = {}, state, check } = options;
  const overrides = Object.entries(set).map(([key, value]) => [key, String(value)]);
  const program = compile(scenario, Object.fromEntries(overrides));
  try {
    return (await runScenario(program, { state, check })).report;
  } catch (error) {
    if (error instanceof CoreFull) fail(undefined, error.message);
    throw error;
  }
}
