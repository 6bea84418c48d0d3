// The lock table and the profile, counted from the start of what the lanes show.

import type { JSX } from 'react';
import { Heads } from '../../ui/tables/Heads.tsx';
import type { ShownLocks } from './capture.ts';
import { lockRows, profileRows } from './totals.ts';

const ROWS = 4;

interface Props {
  readonly before: ShownLocks | undefined;
  readonly locks: ShownLocks | undefined;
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

export function Totals({ before, locks }: Props): JSX.Element {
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
