// The lock table and the profile, counted from the start of what the lanes show.
import { type JSX, useEffect, useState } from 'react';
import { duration, number } from '../../wasm/src/wording.ts';
import type { Run } from '../engine/engine.ts';
import type { LocksPicture } from '../engine/picture.ts';
import { lockName } from '../narration/locks.ts';

const LENS = { columns: 0, zeroPage: false, kernelFrames: false, locks: true };
const ROWS = 4;

interface Props {
  readonly run: Run;
  readonly first: number;
  readonly locks: LocksPicture | undefined;
}

function useLocksBefore(run: Run, step: number): LocksPicture | undefined {
  const [found, setFound] = useState<{ run: Run; step: number; locks: LocksPicture | undefined }>();
  useEffect(() => {
    void run
      .pictures([Math.max(0, step - 1)], LENS)
      .then(([picture]) => setFound({ run, step, locks: picture?.locks }));
  }, [run, step]);
  return found?.run === run && found.step === step ? found.locks : undefined;
}

function lockRows(now: LocksPicture, before: LocksPicture): string[][] {
  const earlier = new Map(before.table.map((lock) => [lock.serial, lock]));
  return now.table
    .map((lock) => {
      const since = (key: 'acquisitions' | 'contentions' | 'waited' | 'held'): number =>
        lock[key] - (earlier.get(lock.serial)?.[key] ?? 0);
      return {
        lock,
        taken: since('acquisitions'),
        waits: since('contentions'),
        waited: since('waited'),
        held: since('held'),
      };
    })
    .filter(({ waits, held }) => waits > 0 || held > 0)
    .sort((a, b) => b.waited - a.waited || b.held - a.held)
    .map(({ lock, taken, waits, waited, held }) => [
      lockName(lock),
      number(taken),
      number(waits),
      duration(waited),
      duration(held),
    ]);
}

function profileRows(now: LocksPicture, before: LocksPicture): string[][] {
  const earlier = new Map(before.profile.map((it) => [it.function, it.ns]));
  const times = now.profile
    .map((it) => ({ ...it, ns: it.ns - (earlier.get(it.function) ?? 0) }))
    .filter(({ ns }) => ns > 0)
    .sort((a, b) => b.ns - a.ns);
  const total = times.reduce((sum, { ns }) => sum + ns, 0);
  return times.map((it) => [it.function, `${Math.round((100 * it.ns) / total)}%`]);
}

function Table({ heads, rows }: { heads: string[]; rows: string[][] }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {heads.map((head) => (
            <th key={head}>{head}</th>
          ))}
        </tr>
      </thead>
      <tbody>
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
