import { shown } from '../engine/picture.ts';
import { keys } from '../stage/scene.ts';
import { row, type Subject, type Table, yesNo } from '../tables/table.ts';

export default function tlbTables({ picture, about }: Subject): Table[] {
  const { tlb, counters, processes } = picture;
  const owner = (pid: number): string =>
    shown(processes).find((it) => it.pid === pid)?.name ?? `process ${pid}`;
  return [
    {
      caption: 'The TLB',
      heads: ['Page', 'Frame', 'Writable', 'ASID'],
      rows: tlb.map(({ pid, address, name, pfn, writable, asid }) =>
        row(
          about(keys.tlb(pid, address)),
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
