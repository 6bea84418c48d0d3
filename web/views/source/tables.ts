import type { Stand } from '../../../wasm/index.ts';
import { lockName } from '../../narration/locks.ts';
import { isWaiting, pageLockName, stanceOf } from '../../narration/stands.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import type { StacksCapture } from './capture.ts';

export function locksOf({ holds, lockedPage }: Stand): string[] {
  return [
    ...(lockedPage ? [pageLockName(lockedPage)] : []),
    ...holds.map((it) => lockName(it) + (it.shared ? ' (to read)' : '')),
  ];
}

export function awaitedBy(stand: Stand): string | undefined {
  if (!isWaiting(stand)) return undefined;
  return stand.wants ? lockName(stand.wants) : pageLockName(stand.awaitedPage);
}

export function stackTables({ snapshot }: TableSource<StacksCapture>): Table[] {
  const { stack, stacks, views } = snapshot;
  const ofStep = {
    caption: 'The call stack, from the outermost call',
    heads: ['Function', 'File', 'Line'],
    rows: stack.map((call) => row(false, call.function, call.file, String(call.line))),
    empty: 'No function is running.',
  };
  const ofCpus = {
    caption: 'Where each CPU stands',
    heads: ['CPU', 'Task', 'State', 'Calls', 'Holds', 'Waits for'],
    rows: stacks.map((it) =>
      row(
        it.acting,
        ...[String(it.cpu), it.name, stanceOf(it)],
        it.stack.map((call) => call.function).join(' › '),
        ...[locksOf(it).join(', '), awaitedBy(it) ?? ''],
      ),
    ),
    empty: 'Every CPU is idle.',
  };
  return [
    ...(views.includes('stacks') ? [ofCpus] : []),
    ...(views.includes('source') ? [ofStep] : []),
  ];
}
