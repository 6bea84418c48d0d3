// The page walk.

import { stack } from '../../stage/compose.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Picture } from '../../stage/picture.ts';
import type { Scene } from '../../stage/scene.ts';
import { wordsOf } from './bits.ts';
import type { WalkCapture, WalkStep } from './capture.ts';
import { layOutGiven } from './given.ts';
import { entryKey, layOutWalk } from './layout.ts';
import { placesFor } from './places.ts';
import { layOutSegments, segmentKey } from './segments.ts';
import { walkTables } from './tables.ts';

const bitKeys = (step: WalkStep, names: readonly string[]): string[] =>
  wordsOf(step).flatMap(({ field, bits }) =>
    bits
      .filter(({ name }) => names.includes(name))
      .map(({ position }) => `word:${field}:${position}`),
  );

function layOutTranslation(step: WalkStep, metrics: Metrics): Scene {
  const { given, translation, arch, mmu } = step;
  if (!given || translation) return layOutWalk(step, metrics);
  if (arch === 'segments') return layOutSegments(step, given, metrics);
  return layOutGiven(given, mmu, metrics, placesFor(mmu.levels.length, metrics, true).width);
}

function layOut(step: WalkStep, metrics: Metrics): Scene {
  const { contents, views, given, translation, mmu, arch } = step;
  const walked = views.includes('walk');
  // Between its translations, a teaching machine's walk shows the contents anyway.
  if (!contents || arch === 'segments' || (walked && given && !translation))
    return layOutTranslation(step, metrics);
  const tables = layOutGiven(
    { ...contents, access: undefined },
    mmu,
    metrics,
    300 + 110 * mmu.levels.length,
  );
  return walked ? stack(layOutTranslation(step, metrics), tables) : tables;
}

function activeKeys(step: WalkStep): string[] {
  const { event, translation } = step;
  if (event.kind === 'address_cut') return ['bits:offset'];
  if (event.kind === 'segment_chosen') return [segmentKey(event.segment)];
  if (event.kind === 'limit_checked') return ['check:allowed'];
  if (event.kind === 'tlb_lookup') return ['tlb'];
  if (event.kind === 'walk_step')
    return [entryKey(event.level), ...bitKeys(step, ['huge', 'table'])];
  if (event.kind === 'tlb_hit' || event.kind === 'tlb_fill') return ['tlb'];
  if (event.kind === 'switch_mm') return ['register'];
  const cause = 'cause' in event ? event.cause : undefined;
  if (cause)
    return [
      'fault',
      ...bitKeys(
        step,
        { old: ['accessed'], clean: ['dirty'], read_only: ['writable', 'read-only'] }[
          cause as string
        ] ?? [],
      ),
    ];
  if (event.kind === 'access_done') return ['byte'];
  if (event.kind === 'table_alloc') return [entryKey(event.level - 1)];
  if (event.kind === 'pte_marked')
    return bitKeys(step, event.dirty ? ['accessed', 'dirty'] : ['accessed']);
  return translation && 'address' in event && 'frame' in event
    ? [entryKey(translation.levels.length - 1)]
    : [];
}

export default {
  layOut,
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
