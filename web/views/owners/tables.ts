// Whose the contents of frames are, and what clearing them has cost.

import { duration, number } from '../../../lib/text/index.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import { defined } from '../common/focus.ts';
import type { OwnersCapture } from './capture.ts';

export function ownerTables({ snapshot, about }: TableSource<OwnersCapture>): Table[] {
  const { secrets, clearNs, ownerCheck, xuidCheck, counters, processes, event, free, passing } =
    snapshot;
  const held = processes.flatMap(({ frames }) => frames.map(({ frame }) => frame));
  const frames = [
    ...new Map(defined([...held, passing, ...free]).map((it) => [it.pfn, it])).values(),
  ];
  const timed = (times: number): string => `${number(times)}, worth ${duration(times * clearNs)}`;
  return [
    {
      caption: 'Users',
      heads: ['Process', 'uid', 'xuid'],
      rows: processes.map(({ pid, name, uid, xuid }) =>
        row(about(`holder:${pid}`), name, String(uid), String(xuid)),
      ),
      empty: 'There is no process.',
    },
    {
      caption: 'Whose data each frame holds',
      heads: ['Frame', 'State', 'Contents', 'Tag', 'Secret of'],
      rows: frames.map(({ pfn, free, value, tagged, owner }) => {
        const secret = secrets.find((it) => it.value === value);
        const wiped = event.kind === 'frame_cleared' && event.frame.pfn === pfn;
        const taken = event.kind === 'frame_taken' && event.frame.pfn === pfn && event.tagged;
        return row(
          about(`card:${pfn}`),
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
        row(false, 'Clears skipped', timed(counters.clears_skipped)),
        row(event.kind === 'secret_leak', 'Secrets leaked', number(counters.secrets_leaked)),
        row(false, 'owner_check', ownerCheck ? 'on' : 'off'),
        row(false, 'xuid_check', xuidCheck ? 'on' : 'off'),
      ],
      note: 'Tags and skips are a proposal that Linux never took.',
    },
  ];
}
