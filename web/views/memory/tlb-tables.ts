import type { TableSource } from '../../stage/picture.ts';
import { row, type Table, yesNo } from '../../ui/tables/table.ts';
import { shown } from '../common/processes.ts';
import type { MemoryCapture } from './capture.ts';
import { tlbKey } from './keys.ts';

export function tlbTables({ snapshot, about }: TableSource<MemoryCapture>): Table[] {
  const { tlb, counters, processes } = snapshot;
  const owner = (pid: number): string =>
    shown(processes).find((it) => it.pid === pid)?.name ?? `process ${pid}`;
  return [
    {
      caption: 'The TLB',
      heads: ['Page', 'Frame', 'Writable', 'ASID'],
      rows: tlb.map(({ pid, address, name, pfn, writable, asid }) =>
        row(
          about(tlbKey(pid, address)),
          `${owner(pid)}'s ${name}`,
          String(pfn),
          yesNo(writable),
          asid ? String(asid) : 'none',
        ),
      ),
      empty: 'It is empty.',
    },
    {
      caption: "The TLB's work so far",
      heads: ['Event', 'Times'],
      rows: [
        row(false, 'Hits', String(counters.tlb_hits)),
        row(false, 'Misses', String(counters.tlb_misses)),
      ],
    },
  ];
}
