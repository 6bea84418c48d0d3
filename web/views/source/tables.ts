import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';

export function stackTables({ snapshot: { stack } }: TableSource<object>): Table[] {
  return [
    {
      caption: 'The call stack, from the outermost call',
      heads: ['Function', 'File', 'Line'],
      rows: stack.map((call) => row(false, call.function, call.file, String(call.line))),
      empty: 'No function is running.',
    },
  ];
}
