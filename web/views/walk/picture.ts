// The page walk.

import type { Picture } from '../../stage/picture.ts';
import { wordsOf } from './bits.ts';
import type { WalkCapture, WalkStep } from './capture.ts';
import { entryKey, layOutWalk } from './layout.ts';
import { walkTables } from './tables.ts';

const bitKeys = (arch: string, names: readonly string[]): string[] =>
  wordsOf(arch).flatMap(({ field, bits }) =>
    bits
      .filter(({ name }) => names.includes(name))
      .map(({ position }) => `word:${field}:${position}`),
  );

function activeKeys({ event, arch, translation }: WalkStep): string[] {
  if (event.kind === 'walk_step') return [entryKey(event.level)];
  if (event.kind === 'tlb_hit' || event.kind === 'tlb_fill') return ['tlb'];
  if (event.kind === 'switch_mm') return ['register'];
  const cause = 'cause' in event ? event.cause : undefined;
  if (cause)
    return [
      'fault',
      ...bitKeys(
        arch,
        { old: ['accessed'], clean: ['dirty'], read_only: ['writable', 'read-only'] }[
          cause as string
        ] ?? [],
      ),
    ];
  if (event.kind === 'access_done') return ['byte'];
  if (event.kind === 'table_alloc') return [entryKey(event.level - 1)];
  if (event.kind === 'pte_marked')
    return bitKeys(arch, event.dirty ? ['accessed', 'dirty'] : ['accessed']);
  return translation && 'address' in event && 'frame' in event
    ? [entryKey(translation.levels.length - 1)]
    : [];
}

export default {
  layOut: layOutWalk,
  leads: true,
  emphasise: (step) => ({
    active: activeKeys(step),
    // The two halves of the physical address come from where they were found.
    origins: new Map([
      ['physical:pfn', step.translation?.tlb === 'hit' ? 'tlb' : 'word:pte:pfn'],
      ['physical:offset', 'bits:offset'],
    ]),
  }),
  tables: walkTables,
} satisfies Picture<WalkCapture>;
