import { row, type Subject, type Table } from '../tables/table.ts';

export default function stackTables({ picture: { stack } }: Subject): Table[] {
  return [
    {
      caption: 'The call stack, from the outermost call',
      heads: ['Function', 'File', 'Line'],
      rows: stack.map((call) => row(false, call.function, call.file, String(call.line))),
      empty: 'No function is running.',
    },
  ];
}
