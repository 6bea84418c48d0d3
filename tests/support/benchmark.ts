export { measureAll } from '../../lib/benchmark/index.ts';
export { ourBenchmark } from '../../scripts/lib/benchmarks.ts';

/** Each round writes `pages` more than the last: with 2, the faults so far are 2, 6, 12 and 20. */
export const SCENARIO = `# Small enough to work out by hand.
param rounds 4
param pages 2   # more each round
param total {rounds * pages}
spawn p
sample begin
repeat {rounds} as i
  p: mmap heap {pages * (i + 1)}p rw
  p: write heap
  p: sleep 2s
  sample
end
sample end
`;

export const BENCHMARK = `title: Tiny
story: A few faults.
source: { title: A notebook }
scenario: tiny.scn
designs:
  wide: { label: Four levels }
  narrow: { label: Two levels, settings: { arch: i386 } }
sizes:
  quick: { about: Four rounds. }
  published: { about: Five rounds., parameters: { rounds: 5 } }
parameters:
  pages: { label: Pages, min: 1, max: 9, basis: assumed }
formulas:
  faults: end.pgfault - begin.pgfault
charts:
  curve:
    title: Each round
    x: { label: Round, value: n }
    y: { label: Faults, value: pgfault - previous.pgfault }
    published: { wide: [[1, 3], [2, 5]] }
  sweep:
    title: By pages
    sweep: { parameter: pages, quick: [1, 2, 3], published: [2] }
    designs: [wide]
    x: { label: Pages, value: total }
    y: { label: Faults, value: faults }
    band: { label: Middle, design: wide, from: pages, to: faults / 2 }
tables:
  totals:
    title: Totals
    ratio: true
    rows:
      faults: { label: Faults, value: faults, published: { wide: 40, narrow: 10 }, note: Ours differ. }
      tables: { value: end.nr_page_table_pages }
      time: { value: end.elapsed, unit: s }
`;

/** To follow BENCHMARK. */
export const PROFILE = `profiles:
  kernel: { title: Kernel time, from: begin, to: end, highlight: alloc_page, top: 2 }
`;

/** To follow BENCHMARK. Both designs take 20 faults, where the notebook has 40 and then 10. */
export const FINDING = `finding:
  question: Do fewer levels mean fewer faults?
  answer: "{before} faults become {after}: {fewer|more}."
  claim: The notebook has 75% fewer.
  why: { differs: A fault is a fault. }
  chart: curve
  row: totals.faults
`;
