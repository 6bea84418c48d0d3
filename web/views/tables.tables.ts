import { shown } from '../engine/picture.ts';
import { keys } from '../stage/scene.ts';
import { row, type Subject, type Table } from '../tables/table.ts';
import { isKernels, purposeOf } from './memory.tables.ts';

export default function kernelFrameTables({ picture, about }: Subject): Table[] {
  const rootOf = (pfn: number): string | undefined => {
    const owner = shown(picture.processes).find(({ pgd }) => pgd === pfn);
    return owner && `${owner.name}'s top page table`;
  };
  return [
    {
      caption: "The kernel's own frames",
      heads: ['Frame', 'Use'],
      rows: picture.frames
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
