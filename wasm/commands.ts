// What kind of thing a scenario's command is.

import { type CommandRecord, OPTION } from './generated/abi.ts';

type AccessVerb = 'read' | 'write' | 'touch' | 'fetch';

/** Whether a command is a process's own use of memory, and not a system call. */
export function isAccess(
  command: CommandRecord | undefined,
): command is CommandRecord & { verb: AccessVerb } {
  return ['read', 'write', 'touch', 'fetch'].includes(command?.verb ?? '');
}

/** An access at a byte address, which is its `target`. */
export const isAtByte = (command: CommandRecord): boolean =>
  isAccess(command) && (command.flags & OPTION.byte) > 0;

/** Its result is an address, which is its `nameStart`. */
export const givesAddress = ({ verb }: CommandRecord): boolean =>
  ['mmap', 'mremap', 'brk', 'malloc'].includes(verb);
