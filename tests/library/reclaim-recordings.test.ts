// Reclaim against real kernels. docs/fidelity.md says how these were recorded, and what must agree.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { filesUnder } from '../../scripts/lib/files.ts';

/** The outcomes, and the difference in each that never counts. */
const SLACK = { pgmajfault: 20, pgpgin: 2048, pswpin: 512, pswpout: 512 };

async function outcomesOf(path) {
  const text = readFileSync(path, 'utf8');
  const real = JSON.parse(readFileSync(path.replace(/scn$/, 'json'), 'utf8'));
  const { counters } = (await runScenario(compile(text))).report;
  const loose = /^# Not binding.*:(.*)/m.exec(text)?.[1].split(' ') ?? [];
  return Object.entries(SLACK).flatMap(([name, slack]) => {
    const [least, most, ours] = [Math.min(...real[name]), Math.max(...real[name]), counters[name]];
    if (loose.includes(name) || (most === 0 && ours <= slack)) return [];
    const agrees =
      ours >= Math.min(least * 0.9, least - slack) && ours <= Math.max(most * 1.1, most + slack);
    return [{ name: `${basename(path, '.scn')} ${name}`, agrees }];
  });
}

test.each([
  ['2.6.31', 36, ['skew-anon pswpout']],
  ['6.1', 51, []],
  ['6.1-later', 29, ['three-sets pgpgin']],
])(
  'of the outcomes in %s, only those that the docs name differ',
  async (folder, total, known) => {
    const outcomes = [];
    for (const path of filesUnder(`tests/reclaim/${folder}`, '.scn'))
      outcomes.push(...(await outcomesOf(path)));
    expect(outcomes.filter(({ agrees }) => !agrees).map(({ name }) => name)).toEqual(known);
    expect(outcomes).toHaveLength(total);
  },
  60_000,
);
