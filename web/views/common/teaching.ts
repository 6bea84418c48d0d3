// What the pictures of a teaching machine share: whose tables are shown, and how numbers are written.
import { hex } from '../../../lib/text/index.ts';
import { isAccess, type TaskRecord, type Verb } from '../../../wasm/index.ts';
import type { Tracepoint } from '../../engine/snapshot.ts';

export interface Access {
  readonly verb: Verb;
  readonly address: bigint;
  /** Once the access has ended well. */
  readonly physical: bigint | undefined;
  readonly refused: boolean;
}

/** The process of the latest line. */
export const shownTask = ({ machine }: Tracepoint): TaskRecord | undefined =>
  machine.task(machine.command()?.pid || machine.summary().lastPid);

export function accessOf({ machine, event }: Tracepoint): Access | undefined {
  const command = machine.command();
  if (!isAccess(command) || event.kind === 'switch_mm') return undefined;
  const ended =
    event.kind === 'base_added' || (event.kind === 'command_end' && event.status === 'ok');
  return {
    verb: command.verb,
    address: command.target,
    physical: ended ? command.physical : undefined,
    refused: command.status !== 'ok' || (event.kind === 'limit_checked' && event.verdict !== 'ok'),
  };
}

/** Textbooks use both bases. */
export const inBoth = (value: bigint | number): string =>
  value > 9 ? `${hex(value)} = ${value}` : String(value);

export const binary = (value: bigint | number, bits: number): string =>
  bits > 0 ? value.toString(2).padStart(bits, '0') : '';

export const segmentHue = (number: number): string => `hue-${[0, 2, 5, 3][number % 4]}`;
