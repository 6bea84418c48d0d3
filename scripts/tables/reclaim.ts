// Reclaim against real kernels. docs/fidelity.md says how these were recorded, and what must agree.
import { basename } from 'node:path';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { number } from '../../lib/text/index.ts';
import { filesUnder, readText } from '../lib/files.ts';
import { table, type Writer } from './markdown.ts';

/** The outcomes, and the difference in each that never counts. */
const SLACK = { pgmajfault: 20, pgpgin: 2048, pswpin: 512, pswpout: 512 };
type Counter = keyof typeof SLACK;

interface Outcome {
  readonly scenario: string;
  readonly counter: Counter;
  readonly ours: number;
  /** Of the real kernel's runs. */
  readonly least: number;
  readonly most: number;
  readonly agrees: boolean;
}

async function outcomesOf(path: string): Promise<Outcome[]> {
  const text = readText(path);
  const real = JSON.parse(readText(path.replace(/scn$/, 'json'))) as Record<Counter, number[]>;
  const { counters } = (await runScenario(compile(text))).report;
  const loose = /^# Not binding.*:(.*)/m.exec(text)?.[1]?.split(' ') ?? [];
  return (Object.keys(SLACK) as Counter[]).flatMap((counter) => {
    const [slack, ours] = [SLACK[counter], counters[counter]];
    const [least, most] = [Math.min(...real[counter]), Math.max(...real[counter])];
    if (loose.includes(counter) || (most === 0 && ours <= slack)) return [];
    const agrees =
      ours >= Math.min(least * 0.9, least - slack) && ours <= Math.max(most * 1.1, most + slack);
    return [{ scenario: basename(path, '.scn'), counter, ours, least, most, agrees }];
  });
}

const scenariosIn = (folder: string): string[] => filesUnder(`tests/reclaim/${folder}`, '.scn');

async function outcomesIn(folder: string): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const path of scenariosIn(folder)) outcomes.push(...(await outcomesOf(path)));
  return outcomes;
}

const missOf = ({ scenario, counter, ours, least, most }: Outcome): string =>
  `\`${scenario}\`: \`${counter}\` is ${number(ours)}, and Linux had ${number(least)} to ${number(most)}`;

/** Its marker lists the folders. */
export const writeReclaim: Writer = async (folders) => {
  const rows: string[][] = [];
  for (const folder of folders) {
    const outcomes = await outcomesIn(folder);
    const misses = outcomes.filter(({ agrees }) => !agrees);
    rows.push([
      `\`${folder}\``,
      String(scenariosIn(folder).length),
      `${outcomes.length - misses.length} of ${outcomes.length}`,
      misses.map(missOf).join('; '),
    ]);
  }
  return table(['Folder', 'Scenarios', 'Outcomes that agree', 'The rest'], rows, 4);
};
