import { letter, number } from '../../../lib/text/index.ts';
import { keys } from '../../stage/keys.ts';
import type { TableSource } from '../../stage/picture.ts';
import { joined, row, type Table } from '../../ui/tables/table.ts';
import { shown } from '../common/processes.ts';
import type { MemoryCapture } from './capture.ts';
import { linkKey } from './keys.ts';

export function anonVmaTables({ snapshot, about }: TableSource<MemoryCapture>): Table[] {
  const { anonVmas, frames, hiddenAnonVmas, processes } = snapshot;
  return [
    {
      caption: 'anon_vmas',
      heads: ['anon_vma', 'Parent', 'Frames that point at it', 'VMAs that it lists'],
      rows: anonVmas.map(({ id, parent, links, listed }) =>
        row(
          about(keys.anonVma(id), ...listed.map((vma) => linkKey(id, vma.id))),
          letter(id),
          parent ? letter(parent) : 'none',
          frames
            .filter((it) => !it.free && it.anonVma === id)
            .map(({ pfn }) => pfn)
            .join(', ') || 'none in sight',
          joined(
            ', ',
            ...listed.map(({ process, name }) => `${process}'s ${name}`),
            links > listed.length && `${number(links - listed.length)} more`,
          ) || 'none',
        ),
      ),
      empty: 'There is none.',
      note: hiddenAnonVmas > 0 ? `This leaves out ${number(hiddenAnonVmas)} more.` : undefined,
    },
    {
      caption: "Each VMA's anon_vma chain",
      heads: ['VMA', 'Its new pages go in', 'It is listed in'],
      rows: shown(processes).flatMap(({ name, areas }) =>
        shown(areas).map((vma) =>
          row(
            about(keys.vma(vma.id), ...vma.chain.map((id) => linkKey(id, vma.id))),
            `${name}'s ${vma.name}`,
            vma.anonVma ? letter(vma.anonVma) : 'none',
            vma.chain.map(letter).join(', ') || 'none',
          ),
        ),
      ),
      empty: 'There is no VMA.',
    },
  ];
}
