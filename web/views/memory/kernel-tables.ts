import { keys } from '../../stage/keys.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import { shown } from '../common/processes.ts';
import type { MemoryCapture } from './capture.ts';
import { isKernels, purposeOf } from './tables.ts';

export function kernelFrameTables({ snapshot, about }: TableSource<MemoryCapture>): Table[] {
  const rootOf = (pfn: number): string | undefined => {
    const owner = shown(snapshot.processes).find(({ pgd }) => pgd === pfn);
    return owner && `${owner.name}'s top page table`;
  };
  return [
    {
      caption: "The kernel's own frames",
      heads: ['Frame', 'Use'],
      rows: snapshot.frames
        .filter(isKernels)
        .map((it) =>
          row(
            about(keys.frame(it.pfn)),
            `Frame ${it.pfn}`,
            (!it.free && rootOf(it.pfn)) || purposeOf(it),
          ),
        ),
      empty: 'None is in sight.',
    },
  ];
}
