// Reclaim against real kernels. docs/fidelity.md says how these were recorded, and what must agree.
import { expect, test } from 'vitest';
import { pagesOf } from '../../scripts/tables/pages.ts';

test('only the known outcomes differ, by as much as the docs say', async () => {
  const [{ old, fresh }] = await pagesOf('reclaim');
  expect(fresh.match(/^\| `[\d.]+(-later)?` \| \d+ \| .*?( is |$)/gm)).toEqual([
    '| `2.6.31` | 18 | 35 of 36 | `skew-anon`: `pswpout` is ',
    '| `6.1` | 18 | 51 of 51 |  |',
    '| `6.1-later` | 10 | 28 of 29 | `three-sets`: `pgpgin` is ',
  ]);
  expect(old, 'run: npm run tables -- reclaim').toBe(fresh);
}, 180_000);
