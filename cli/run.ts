// `mmscope run`.
import { formatProblem } from '../wasm/src/problem.ts';
import { runScenario } from '../wasm/src/report.ts';
import { compile, type Overrides } from '../wasm/src/scenario/compile.ts';
import { withFile } from './input.ts';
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
    const { report, machine } = await runScenario(compile(text, set), {
      state,
      check,
      maxValues: VALUES_NEEDED,
      onResult: summary && ((command, result) => summary.add(command, result)),
    });
    console.log(summary ? summary.format(report, machine) : JSON.stringify(report, null, 2));
    for (const { line, column, message } of report.failures) {
      console.error(formatProblem({ place: { line, column, length: 0 }, message }, path));
    }
    if (report.failures.length > 0) process.exitCode = 1;
  });
}
