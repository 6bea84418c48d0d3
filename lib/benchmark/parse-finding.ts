// Checks a benchmark's `finding` against its designs, charts and tables.
import type { Path, PlacedDocument } from '../document/index.ts';
import { fail, quote } from '../text/index.ts';
import type { AnswerPart, Benchmark, Finding, Row } from './benchmark.ts';
import { pick } from './plan.ts';
import type { WrittenFinding } from './schema.ts';

const WORDS = ['before', 'after', 'ratio', 'low', 'high'] as const;

const rowOf = ({ tables }: Benchmark, table: string, row: string): Row =>
  pick(pick(tables, table, 'table').rows, row, 'row');

function gapOf(text: string, benchmark: Benchmark, range: boolean): AnswerPart {
  const word = WORDS.find((it) => it === text);
  if (!range && (word === 'low' || word === 'high'))
    fail(undefined, `{${word}} needs "range: true"`);
  if (word) return { word };
  const [, less, more] = /^([^|]+)\|([^|]+)$/.exec(text) ?? [];
  if (less && more) return { less, more };
  const [, table, row, design] = /^(\w+)\.(\w+)\.(\w+)$/.exec(text) ?? [];
  if (!table || !row || !design)
    return fail(
      undefined,
      `expected ${WORDS.join(', ')}, two words such as fewer|more, or TABLE.ROW.DESIGN between the braces, not ${quote(text)}`,
    );
  rowOf(benchmark, table, row);
  pick(benchmark.designs, design, 'design');
  return { table, row, design };
}

export function readFinding(
  document: PlacedDocument,
  written: WrittenFinding,
  benchmark: Benchmark,
): Finding {
  const { designs, charts } = benchmark;
  const at = <T>(key: Path[number], action: () => T): T => document.at(['finding', key], action);
  const [table = '', row = ''] = written.row.split('.');
  const { published, ranges } = at('row', () => rowOf(benchmark, table, row));
  const before = at(
    'before',
    () => pick(designs, written.before ?? designs[0]?.id ?? '', 'design').id,
  );
  const after = at(
    'after',
    () => pick(designs, written.after ?? designs.at(-1)?.id ?? '', 'design').id,
  );
  const { sweep } = at('chart', () => pick(charts, written.chart, 'chart'));
  if (written.range && !sweep)
    document.refuse(['finding', 'range'], 'a range needs a chart with a sweep');
  const comparable =
    written.measure === 'figure'
      ? after in published || after in ranges
      : before in published && after in published;
  if (!comparable && !written.expects)
    document.refuse(
      ['finding', 'row'],
      'this row lacks the published figures to compare with, so give them, or say what the source "expects"',
    );
  const answer = at('answer', () =>
    written.answer
      .split(/\{([^{}]*)\}/)
      .map((part, index) =>
        index % 2 === 0 ? part : gapOf(part.trim(), benchmark, written.range),
      ),
  );
  return { ...written, table, row, before, after, answer };
}
