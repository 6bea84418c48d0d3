// Programs of malloc and free, and what the model does for each of their steps.
import { range } from 'd3-array';
import { compile, Simulator } from '../../lib/scenario/index.ts';
import { Random } from '../random.ts';

/** `+3:4080` gives block 3 that many bytes, and `-3` frees it. */
export type Step = string;

/** Each family's sizes, as ranges. */
const SIZES = {
  tiny: [[0, 130]],
  small: [
    [0, 130],
    [0, 1100],
    [900, 1300],
  ],
  large: [
    [1000, 1400],
    [1000, 9000],
    [9000, 70_000],
  ],
  threshold: [
    [0, 2000],
    [30_000, 140_000],
    [125_000, 600_000],
    [100_000, 40_000_000],
  ],
  mixed: [
    [0, 130],
    [0, 130],
    [0, 1100],
    [1000, 9000],
    [9000, 200_000],
  ],
} as const;
export const FAMILIES = Object.keys(SIZES) as (keyof typeof SIZES)[];

/** It swells and shrinks in turn, with few enough sizes that they recur. */
export function randomProgram(family: keyof typeof SIZES, seed: number, length: number): Step[] {
  const random = new Random(`${family} ${seed}`);
  const sizes = range(random.between(3, 40)).map(() =>
    random.between(...random.pick<readonly [number, number]>(SIZES[family])),
  );
  const [live, phase] = [[] as number[], random.between(20, 200)];
  return range(length).map((at) => {
    const frees = random.between(0, 10) < (Math.floor(at / phase) % 2 ? 9 : 2);
    if (frees && live.length > 0) return `-${live.splice(random.between(0, live.length), 1)}`;
    live.push(at);
    return `+${at}:${random.pick(sizes)}`;
  });
}

const inOrder = (count: number, size: number): Step[] => [
  ...range(count).map((it) => `+${it}:${size}`),
  ...range(count).map((it) => `-${it}`),
];

export const PROGRAMS: Record<string, () => Step[]> = {
  'a thousand blocks': () => inOrder(1000, 4080),
  'the moving threshold': () =>
    '+0:200000 -0 +0:200000 +1:200000 +2:200000 -2 -1 -0 +0:40000000 -0 +0:40000000'.split(' '),
  ...Object.fromEntries(
    FAMILIES.flatMap((family) =>
      range(4).map((seed) => [`${family} ${seed}`, () => randomProgram(family, seed, 600)]),
    ),
  ),
};

/** For each step: its system calls with their sizes, and for a block in the heap, its offset. */
export async function modelled(steps: readonly Step[]): Promise<string[]> {
  const lines = steps.map((it) =>
    it.replace(/^\+(\d+):/, 'p: malloc b$1 ').replace('-', 'p: free b'),
  );
  const simulator = await Simulator.start(
    compile(['set ram 1G', 'set overcommit always', 'spawn p', ...lines].join('\n')),
  );
  const [{ machine }, outcomes] = [simulator, [] as string[]];
  let done: string[] = [];
  simulator.watch({
    onEvent() {
      const { event } = simulator.step();
      const { start = 0n, end = 0n } =
        event.kind === 'chunk_taken' ? (machine.heap(1, 0) ?? {}) : {};
      if (event.kind === 'brk') done.push(`brk ${event.size}`);
      if (event.kind === 'munmap') done.push(`munmap ${event.length}`);
      if (event.kind === 'chunk_taken')
        done.push(event.chunk < end ? `at ${event.chunk + 16n - start}` : `mmap ${event.size}`);
      if (event.kind !== 'command_end') return;
      outcomes.push(done.join(', '));
      done = [];
    },
  });
  simulator.runToEnd();
  return outcomes.slice(1);
}
