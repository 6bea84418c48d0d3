// `mmscope trace` against libCacheSim, as whole processes.
import { output, run, ScriptError, succeeds } from '../lib/run.ts';
import { aptInstall } from '../lib/tools.ts';
import { inTurns, judged, type Section, seconds, timed } from './figures.ts';
import { drawnTrace } from './traces.ts';

const VENV = 'build/libcachesim';
const PYTHON = `${VENV}/bin/python`;
const FRAMES = '4096';
const GOAL = 2;
const ROUNDS = 3;

const TRACES: readonly { id: string; title: string; pageFor(draw: number): number }[] = [
  { id: 'skewed', title: '100,000 pages, log-uniform', pageFor: (it) => Math.floor(1e5 ** it) },
  { id: 'uniform', title: '1,000,000 pages, uniform', pageFor: (it) => Math.floor(1e6 * it) },
  {
    id: 'wide',
    title: 'The same, with numbers of 11 digits',
    pageFor: (it) => 1e10 + 49_999 * Math.floor(1e6 * it),
  },
];

/** Prints the share of the references that miss. */
const PEER = `
import sys, libcachesim as sim
path, policy, frames = sys.argv[1:]
options = sim.ReaderInitParam(ignore_obj_size=True)
reader = sim.TraceReader(path, sim.TraceType.PLAIN_TXT_TRACE, options)
print(getattr(sim, policy)(int(frames)).process_trace(reader)[0])`;

function requirePeer(): void {
  if (succeeds(PYTHON, ['-c', 'import libcachesim'])) return;
  if (!succeeds('python3', ['-c', 'import ensurepip, venv'])) aptInstall(['python3-venv']);
  run('python3', ['-m', 'venv', VENV]);
  run(PYTHON, ['-m', 'pip', 'install', '-q', '--disable-pip-version-check', 'libcachesim==0.3.5']);
}

/** The median time of each. They must agree on the misses. */
function race(path: string, policy: string): number[] {
  const options = ['--policy', policy.toLowerCase(), '--frames', FRAMES, '--json'];
  const said = { peer: '', ours: '' };
  const times = inTurns(ROUNDS, [
    () =>
      timed(() => {
        said.peer = output(PYTHON, ['-c', PEER, path, policy, FRAMES]);
      }),
    () =>
      timed(() => {
        said.ours = output(process.execPath, ['dist/cli.js', 'trace', path, ...options]);
      }),
  ]);
  const { references, misses } = JSON.parse(said.ours) as { references: number; misses: number };
  const theirs = Math.round(Number(said.peer) * references);
  if (theirs !== misses)
    throw new ScriptError(`${path}, ${policy}: ${misses} misses, but libCacheSim has ${theirs}.`);
  return times;
}

export const replay: Section = {
  heads: ['5,000,000 lines', 'libCacheSim', 'mmscope', `Times as fast (goal ${GOAL})`],
  async *rows() {
    requirePeer();
    for (const { id, title, pageFor } of TRACES) {
      const path = await drawnTrace(id, pageFor);
      for (const policy of ['FIFO', 'LRU']) {
        const [peer = 0, ours = 0] = race(path, policy);
        const gain = judged((peer / ours).toFixed(1), peer / ours >= GOAL);
        yield [`${title}: ${policy}`, seconds(peer), seconds(ours), gain];
      }
    }
  },
};
