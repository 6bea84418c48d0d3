// The lock table and the profile, counted from the start of what the lanes show.
import type { JSX } from 'react';
import type { Run } from '../engine/engine.ts';
import type { LocksPicture } from '../engine/picture.ts';
import { Heads } from '../tables/Heads.tsx';
import { lockRows, profileRows } from './tallies.ts';
import { useLocksBefore } from './useLocksBefore.ts';

const ROWS = 4;

interface Props {
  readonly run: Run;
  readonly first: number;
  readonly locks: LocksPicture | undefined;
}

function Table({ heads, rows }: { heads: string[]; rows: string[][] }): JSX.Element {
  return (
    <table>
      <Heads heads={heads} />
      <tbody>
        {rows.length === 0 && (
          <tr>
            <td className="none" colSpan={heads.length}>
              no figures yet
            </td>
          </tr>
        )}
        {rows.slice(0, ROWS).map((row) => (
          <tr key={row[0]}>
            {heads.map((head, column) => (
              <td key={head}>{row[column]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Totals({ run, first, locks }: Props): JSX.Element {
  const before = useLocksBefore(run, first);
  return (
    <div className="lock-totals">
      <Table
        heads={['Lock', 'taken', 'waits', 'waited', 'held']}
        rows={locks && before ? lockRows(locks, before) : []}
      />
      <Table
        heads={['Kernel time', 'share']}
        rows={locks && before ? profileRows(locks, before) : []}
      />
    </div>
  );
}
