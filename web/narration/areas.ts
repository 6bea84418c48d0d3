// The sentences for finding free addresses, and for the gap tree's upkeep.

import { code, count, hex, say } from '../../lib/text/index.ts';
import { HUGE, pages, vmaName } from '../../lib/timeline/index.ts';
import { type Areas, PAGE_SIZE } from '../../wasm/index.ts';
import type { Context, Sentences } from './context.ts';

const size = (bytes: bigint): string => (bytes >= HUGE ? 'huge' : pages(bytes));
const CACHE = code('free_area_cache');
const BASE = code('mmap_base');

/** In a picture with no more VMAs than this, every node has a name. */
const FEW_VMAS = 15;

const areasOf = ({ event, machine }: Context): Areas | undefined =>
  'task' in event ? machine.areas(event.task.pid) : undefined;

function needed(context: Context): string {
  const { length = 0n, mask = 0n } = areasOf(context)?.search ?? {};
  return pages(length + mask);
}

export const AREA_SENTENCES = {
  area_hint({ start, taken }, { command }) {
    const place = code(hex(start));
    const moved = start > command.target;
    const range = moved
      ? say`The hint is rounded up to ${place}, which has the right colour, and that range`
      : say`The range at the hint, ${place},`;
    return taken
      ? say`${range} is free, so there is no search.`
      : say`${range} is not free, so the kernel forgets the hint and searches.`;
  },
  area_search({ length, mask, offset, topdown, fallback }, context) {
    if (fallback)
      return say`Nothing fits below ${BASE}, so as a last resort the kernel searches upwards, into the room kept for the stack.`;
    const start = say`The kernel looks for ${count(length / PAGE_SIZE, 'free page')}, working ${topdown ? 'down' : 'up'} from ${BASE}`;
    if (!mask) return say`${start}.`;
    const spare = areasOf(context)?.tree
      ? `, so it needs a gap with ${mask / PAGE_SIZE} to spare`
      : '';
    return say`${start}, and must start in colour ${(offset & mask) / PAGE_SIZE}${spare}.`;
  },
  area_found({ start }, context) {
    const areas = areasOf(context);
    const { mask = 0n, steps = 0, topdown } = areas?.search ?? {};
    const where = mask
      ? `the ${topdown ? 'highest' : 'lowest'} place in that gap with the right colour`
      : 'which is free';
    return say`The search ends at ${code(hex(start))}, ${where}. It looked at ${count(steps, areas?.tree ? 'node' : 'VMA')}.`;
  },

  linear_start({ from, hole }, context) {
    const areas = areasOf(context);
    if (from === 'again')
      return say`That pass began at ${CACHE} and found nothing, so the search starts again from ${BASE}.`;
    if (from === 'cached')
      return areas?.freeAreaCache === areas?.base
        ? say`The search begins at ${CACHE}, which is back at ${BASE}.`
        : say`${hole ? `The largest gap noted so far, ${size(hole)}, is too small` : 'No gap has been noted'}, so the search goes on from ${CACHE}.`;
    return areas && hole > areas.taskSize
      ? say`There is no earlier search to go on from, so this one starts at ${BASE}.`
      : say`The request might fit in the gap of ${pages(hole)} that an earlier search passed, so this one starts again from ${BASE}.`;
  },
  linear_blocked: (_, context) =>
    say`${context.area} is in the way, so the next try is just to its ${areasOf(context)?.search?.topdown ? 'left' : 'right'}.`,
  linear_rewind: () =>
    say`The new gap lies behind ${CACHE}, so that goes back to it, and the next search will go on from there.`,

  gap_highest({ gap, fits }, context) {
    const start = 'No node owns the gap beyond the last VMA, so the search looks there';
    if (gap === 0n) return say`The search looks for a gap beyond the last VMA, and there is none.`;
    return say`${start}: it is ${size(gap)}, ${fits ? 'which is enough' : `and the search needs ${needed(context)}`}.`;
  },
  gap_enter: ({ largest }, context) =>
    say`The max at ${context.area} is ${size(largest)}, and the search needs ${needed(context)}, so it enters ${context.area}.`,
  gap_skip({ task, vma, largest, tooSmall }, context) {
    const path = task.vmas > FEW_VMAS ? context.machine.areaTree(task.pid, vma.start) : [];
    const folded = path.find(({ id }) => id === vma.id)?.folded;
    const subtree = folded
      ? `this subtree of ${count(folded, 'VMA')}`
      : say`the subtree of ${context.area}`;
    return tooSmall
      ? say`The max in ${subtree} is only ${size(largest)}, and the search needs ${needed(context)}, so it skips all of it.`
      : say`The gaps in ${subtree} lie outside the limits of this search, so it skips them all.`;
  },
  gap_try({ gap, fits }, context) {
    const { length = 0n, mask = 0n } = areasOf(context)?.search ?? {};
    const start = say`The gap of ${context.area} is ${size(gap)}`;
    if (fits) return say`${start}, which is enough.`;
    if (gap >= length + mask) return say`${start}, but too little of it lies within the limits.`;
    return gap >= length
      ? say`${start}, but the search needs ${needed(context)}, to be sure of a place in the right colour.`
      : say`${start}, which is too small.`;
  },

  gap_resize({ task, vma, gap }, { area, machine }) {
    const newcomer = machine.areaTree(task.pid, vma.start).find(({ loose }) => loose);
    return newcomer
      ? say`${code(vmaName(machine, { ...newcomer, pid: task.pid }))} has no node yet, but it cuts the gap of ${area} to ${size(gap)}, so each max from there to the root may be out of date.`
      : say`The gap of ${area} is now ${size(gap)}, so each max from there to the root may be out of date.`;
  },
  gap_update({ largest, changed, root }, { area }) {
    const start = say`${area} takes the largest of its own gap and its children's max, which is`;
    if (!changed) return say`${start} still ${size(largest)}, so the climb stops.`;
    return say`${start} now ${size(largest)}${root ? ', and the climb ends here at the root' : ', so its parent must do the same'}.`;
  },
  gap_link: ({ gap }, { area }) =>
    say`${area} gets a node at the bottom of the tree, with a gap of ${gap >= HUGE ? 'all that lies below it' : pages(gap)}.`,
  gap_erase: (_, { area }) =>
    say`First ${area}'s node leaves the tree, while the VMA keeps its addresses for a moment, so no gap has grown yet.`,
  gap_rotate: ({ riser }, context) =>
    say`To keep the tree shallow, ${code(vmaName(context.machine, riser))} rotates up and ${context.area} down, and only those two need a new max.`,
  gap_recolour: (_, { area }) =>
    say`The tree recolours ${area} and its children, to keep its rules about red and black, and no gap changes.`,
} satisfies Partial<Sentences>;
