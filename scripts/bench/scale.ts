// What ten times the pages, processes, VMAs or files costs.
import { readFileSync } from 'node:fs';
import { mean } from 'd3-array';
import { PREBUILT } from '../lib/compile-wasm.ts';
import { inTurns, judged, type Section } from './figures.ts';
import { inputOf, runInWasm } from './workloads.ts';

const GOAL = 12;

const WORKLOADS: Readonly<Record<string, (n: number) => string>> = {
  '100,000 pages, written, forked and copied': (n) => `
    set ram ${n}G
    spawn p
    p: mmap heap ${n * 100_000}p rw
    p: write heap
    p: fork c
    c: write heap
    c: exit`,
  '100,000 pages, twice through half the RAM': (n) => `
    set ram ${n * 200}M
    set swap ${n}G
    spawn p
    p: mmap heap ${n * 100_000}p rw
    p: write heap
    p: read heap`,
  '3,000 processes, alive at once': (n) => `
    set ram ${n}G
    spawn p
    p: mmap heap 16p rw
    p: write heap
    repeat ${n * 3000} as i
      p: fork c{i}
      c{i}: write heap
    end
    repeat ${n * 3000} as i
      c{i}: exit
    end`,
  '6,000 VMAs, mapped, written and forked': (n) => `
    set ram ${n}G
    spawn p
    repeat ${n * 3000}
      p: mmap fence 1p r
      p: mmap data 1p rw
      p: write data
    end
    p: fork c
    c: exit`,
  '3,000 files, mapped, read and truncated': (n) => `
    set ram ${n}G
    spawn p
    repeat ${n * 3000} as i
      file f{i} 8p
      p: mmap view 8p r file=f{i}
      p: read view
    end
    repeat ${n * 3000} as i
      p: truncate f{i} 0
    end`,
};

export const scale: Section = {
  heads: ['Usual size', 'Time', `Time at ten times (goal ${GOAL})`, 'Memory at ten times'],
  async *rows() {
    const module = new WebAssembly.Module(readFileSync(PREBUILT));
    for (const [name, scenario] of Object.entries(WORKLOADS)) {
      const [small, large] = [inputOf(scenario(1), {}), inputOf(scenario(10), {})];
      const [few = 0, many = 0] = [small, large].map((input) => runInWasm(module, input).bytes);
      // Ten small runs make one figure, so that it meets as much noise as the large run does.
      const [short = 0, long = 0] = inTurns(5, [
        () => mean(Array.from({ length: 10 }, () => runInWasm(module, small).ms)) ?? 0,
        () => runInWasm(module, large).ms,
      ]);
      const growth = (it: number): string => judged(`× ${it.toFixed(1)}`, it <= GOAL);
      yield [name, `${short.toFixed(0)} ms`, growth(long / short), growth(many / few)];
    }
  },
};
