// A whole process: its program, heap, libraries and stack.

import { bytes, hex } from '../../../lib/text/index.ts';
import type { Picture } from '../../stage/picture.ts';
import { row } from '../../ui/tables/table.ts';
import type { RegionsCapture } from './capture.ts';
import { BAD_ADDRESS, GROWTH, layOutRegions, regionKey, whatIs } from './layout.ts';

export default {
  layOut: layOutRegions,
  emphasise({ regions, address = -1n, command, growth, overrun }) {
    if (overrun) return { active: [BAD_ADDRESS] };
    if (!command?.name || ['fork', 'spawn', 'thread'].includes(command.verb)) return { active: [] };
    if (growth && address >= growth.start && address - growth.start < growth.size)
      return { active: [GROWTH] };
    return {
      active: regions.filter(({ start, end }) => start <= address && address < end).map(regionKey),
    };
  },
  tables: ({ snapshot: { regions, residency }, about }) => [
    {
      caption: `Regions, from high to low`,
      heads: ['Region', 'What', 'Starts at', 'Size', 'RSS', 'USS'],
      rows: regions
        .toReversed()
        .map((it) =>
          row(
            about(regionKey(it)),
            it.name,
            whatIs(it),
            hex(it.start),
            bytes(it.size),
            residency.rss ? bytes(it.rss) : 'not known',
            residency.sharing ? bytes(it.uss) : 'not known',
          ),
        ),
      empty: 'There is no VMA.',
    },
  ],
} satisfies Picture<RegionsCapture>;
