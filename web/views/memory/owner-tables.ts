// Whose the contents of frames are, and what clearing them has cost.

import { duration, number } from '../../../lib/text/index.ts';
import { keys } from '../../stage/keys.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import { shown } from '../common/processes.ts';
import type { MemoryCapture } from './capture.ts';

export function ownerTables({ snapshot, about }: TableSource<MemoryCapture>): Table[] {
  const { owners, counters, frames, processes, event } = snapshot;
  const { secrets = [], clearNs = 0, ownerCheck = true, xuidCheck = true } = owners ?? {};
  const timed = (times: number): string => `${number(times)}, worth ${duration(times * clearNs)}`;
  return [
    {
      caption: 'Users',
      heads: ['Process', 'uid', 'xuid'],
      rows: shown(processes).map(({ pid, name, uid, xuid }) =>
        row(about(keys.process(pid)), name, String(uid), String(xuid)),
      ),
      empty: 'There is no process.',
    },
    {
      caption: 'Whose data each frame holds',
      heads: ['Frame', 'State', 'Contents', 'Tag', 'Secret of'],
      rows: frames
        .filter(({ use }) => use === 'anon' || use === 'file')
        .map(({ pfn, free, value, tagged, owner }) => {
          const secret = secrets.find((it) => it.value === value);
          const wiped = event.kind === 'frame_cleared' && event.frame.pfn === pfn;
          const taken = event.kind === 'frame_taken' && event.frame.pfn === pfn && event.tagged;
          return row(
            about(keys.frame(pfn)),
            `Frame ${pfn}`,
            free ? 'free' : 'in use',
            wiped ? `${value}, just cleared of ${event.old}` : String(value),
            taken ? `was uid ${event.owner}` : free && tagged ? `uid ${owner}` : 'none',
            secret ? `uid ${secret.uid}` : 'nobody',
          );
        }),
      empty: 'No frame has held a page.',
    },
    {
      caption: 'Clears and leaks',
      heads: ['What', 'Now'],
      rows: [
        row(false, 'Frames cleared', timed(counters.pages_cleared)),
        row(about('tally:skipped'), 'Clears skipped', timed(counters.clears_skipped)),
        row(about('tally:leaks'), 'Secrets leaked', number(counters.secrets_leaked)),
        row(false, 'owner_check', ownerCheck ? 'on' : 'off'),
        row(false, 'xuid_check', xuidCheck ? 'on' : 'off'),
      ],
      note: 'Tags and skips are a proposal that Linux never took.',
    },
  ];
}
