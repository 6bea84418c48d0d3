// `mmscope import`: a scenario from strace or maps; or in words, what meminfo or an OOM report says.
import {
  describeNotes,
  FATES,
  type Imported,
  importText,
  MAX_BYTES,
  type OomReport,
  type Options,
  type Ram,
  Strangers,
  summaryOf,
  TOO_LONG,
  whyChosen,
} from '../lib/import/index.ts';
import { bytes, columns, fail, printable, readText, wrapLines } from '../lib/text/index.ts';
import { blaming, bytesOf, printWarnings } from './input.ts';

const prose = (sentences: readonly string[]): string[] => [
  ...wrapLines(sentences.join(' '), 80),
  '',
];

function ramLines(ram: Ram): string[] {
  const rows = ram.parts.map(({ name, size, fate }) => [name, bytes(size), FATES[fate]]);
  return [...prose(summaryOf(ram)), ...columns(rows, (it) => it === 1), ''];
}

function oomLines(report: OomReport): string[] {
  const rows = report.suspects.map(({ pid, name, rss, swapped, tables, adjustment, score }) => [
    ...[name, String(pid), ...[rss, swapped, tables].map(bytes), String(adjustment)],
    score === undefined ? 'never' : `${score < 0 ? '-' : ''}${bytes(Math.abs(score))}`,
  ]);
  const head = ['Process', 'Pid', 'RSS', 'Swap', 'Tables', 'Adjustment', 'Score'];
  return [
    ...prose(whyChosen(report)),
    ...(rows.length > 0 ? [...columns([head, ...rows], (it) => it > 0), ''] : []),
    ...(report.ram ? ramLines(report.ram) : []),
  ];
}

async function read(path: string, options: Options): Promise<Imported> {
  try {
    return await importText(await readText(bytesOf(path), MAX_BYTES, TOO_LONG), options);
  } catch (error) {
    if (!(error instanceof Strangers)) throw error;
    const [{ place, message } = { message: '' }] = error.problems;
    return fail(place, `${message}, with --pids threads or --pids processes`);
  }
}

export async function importFile(
  path: string,
  { pids }: { pids?: Options['strangers'] },
): Promise<void> {
  const imported = await blaming(path, () => read(path, { strangers: pids }));
  printWarnings(path, imported.notes.warnings);
  if ('scenario' in imported) {
    process.stdout.write(imported.scenario);
    return;
  }
  const lines = 'ram' in imported ? ramLines(imported.ram) : imported.reports.flatMap(oomLines);
  const passed = describeNotes(imported.notes).map((it) => `Passed over: ${it}`);
  console.log([...lines, ...passed].map(printable).join('\n'));
}
