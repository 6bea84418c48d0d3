// `mmscope run` against the real kernel, as whole processes.
import { execFileSync } from 'node:child_process';
import { FOLDER } from '../lib/benchmarks.ts';
import { run } from '../lib/run.ts';
import { inTurns, judged, type Section, seconds, timed } from './figures.ts';

const REAL = 'build/real';
const GOAL = 3;
/** The real kernel's times vary by half from one run to the next. */
const ROUNDS = 11;
const RACES = [
  { id: 'fork-test', settings: ['scale=1', 'levels=6'] },
  { id: 'thousand-children', settings: ['pages=1000', 'walked=0'] },
];

const whole = (program: string, args: string[]) => (): number =>
  timed(() => execFileSync(program, args));

export const kernel: Section = {
  heads: ['Work', 'Linux', 'mmscope', `Times as fast (goal ${GOAL})`],
  async *rows() {
    run('cc', ['-O2', 'scripts/bench/real.c', '-o', REAL]);
    for (const { id, settings } of RACES) {
      const options = settings.flatMap((it) => ['--set', it]);
      const [real = 0, ours = 0] = inTurns(ROUNDS, [
        whole(REAL, [id]),
        whole(process.execPath, ['dist/cli.js', 'run', `${FOLDER}/${id}.scn`, ...options]),
      ]);
      const gain = real / ours;
      yield [id, seconds(real), seconds(ours), judged(gain.toFixed(1), gain >= GOAL)];
    }
  },
};
