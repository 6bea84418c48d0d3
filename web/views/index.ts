// Ties each view to the folder of its picture, and says what a choice of views comes to.
import { VIEWS, type View } from '../../lib/lesson/index.ts';
import type { Settings } from '../../lib/scenario/index.ts';
import type { ViewDefinition } from '../stage/picture.ts';

const FOLDERS: Record<View, string> = {
  memory: 'memory',
  tlb: 'memory',
  tables: 'memory',
  owners: 'owners',
  anon_vmas: 'memory',
  walk: 'walk',
  entries: 'walk',
  sets: 'sets',
  space: 'space',
  levels: 'levels',
  pages: 'usage',
  usage: 'usage',
  costs: 'costs',
  speed: 'costs',
  maps: 'maps',
  regions: 'regions',
  heap: 'heap',
  blocks: 'buddy',
  buddy: 'buddy',
  slabs: 'slabs',
  reach: 'reach',
  gaps: 'gaps',
  upkeep: 'gaps',
  colours: 'colours',
  rmap: 'rmap',
  textbook: 'textbook',
  lists: 'reclaim',
  refaults: 'reclaim',
  watermarks: 'reclaim',
  cgroups: 'reclaim',
  oom: 'reclaim',
  commit: 'commit',
  frames: 'frames',
  locks: 'locks',
  cpus: 'locks',
  race: 'race',
  stacks: 'source',
  source: 'source',
};

const DEFINITIONS = import.meta.glob<Partial<Record<View, ViewDefinition>>>('./*/views.ts', {
  import: 'default',
  eager: true,
});

export function definitionOf(view: View): ViewDefinition {
  const path = `./${FOLDERS[view]}/views.ts`;
  const definition = DEFINITIONS[path]?.[view];
  if (!definition) throw new Error(`${path} does not define the view ${view}`);
  return definition;
}

/** In their order, with those that they add to. Where none could stand alone, the first of all does. */
export function viewsDrawn(views: readonly View[]): View[] {
  const chosen = views.map(definitionOf);
  const added = chosen.every(({ aside }) => aside)
    ? [VIEWS[0]]
    : chosen.map(({ addsTo }) => addsTo);
  return VIEWS.filter((view) => views.includes(view) || added.includes(view));
}

export const foldersOf = (views: readonly View[]): string[] => [
  ...new Set(views.map((view) => FOLDERS[view])),
];

export const showsStage = (views: readonly View[]): boolean =>
  viewsDrawn(views)
    .map(definitionOf)
    .some(({ panel, aside }) => !panel && !aside);

const ON_BARE: readonly View[] = ['walk', 'entries', 'sets', 'space', 'stacks', 'source'];

/** A teaching machine has no kernel for the other views to show. If none is left, it gets its own. */
export function suitedTo({ arch, tlb_ways }: Settings, views: readonly View[]): readonly View[] {
  if (arch !== 'teaching' && arch !== 'segments') return views;
  const kept = views.filter((view) => ON_BARE.includes(view));
  if (kept.some((view) => !definitionOf(view).aside))
    return kept.length < views.length ? kept : views;
  return ['walk', arch === 'teaching' && tlb_ways ? 'sets' : 'space'];
}
