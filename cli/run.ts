// `mmscope run`.
import { compile, type Overrides, runScenario } from '../lib/scenario/index.ts';
import { printFailures, printWarnings, withFile } from './input.ts';
import { Summary, VALUES_NEEDED } from './summary.ts';

interface Options {
  readonly set?: Overrides;
  readonly json?: boolean;
  readonly state?: boolean;
  readonly check?: boolean;
}

export function run(path: string, { set, json, state, check }: Options): Promise<void> {
  return withFile(path, async (text) => {
    const summary = json ? undefined : new Summary(text);
    const program = compile(text, set);
    printWarnings(path, program.warnings);
    const { report, machine } = await runScenario(program, {
      state,
      check,
      maxValues: VALUES_NEEDED,
      onResult: summary && ((command, result) => summary.add(command, result)),
    });
    console.log(summary ? summary.format(report, machine) : JSON.stringify(report, null, 2));
    printFailures(path, report.failures);
    if (report.failures.length > 0) process.exitCode = 1;
  });
}
