// The checks that are too slow for CI: benchmarks at their published sizes, with each cost varied,
// a thousand seeds of each exercise, every lesson at every size of window, and the manual's tables.
import { main, start, tool } from './lib/run.ts';

const FILES = ['published', 'fragmentation', 'nozero-benchmarks', 'aim7', 'exercise'];

await main(async () => {
  Object.assign(process.env, { SIZE: 'published', COSTS: 'all', SEEDS: '1000', SIZES: 'all' });
  const files = FILES.map((name) => `tests/library/${name}.test.ts`);
  await start(tool('vitest', 'run', ...files), { live: true });
  await start(tool('@playwright/test', 'test', 'looks', '--project', 'browser'), { live: true });
  await start(tool('tsx', 'scripts/tables.ts', '--check'), { live: true });
});
