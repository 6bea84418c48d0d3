// The sentences for malloc and free.

import { bytes, code, count, number, type Phrase, say, who } from '../../lib/text/index.ts';
import type { ChunkState } from '../../wasm/index.ts';
import type { Sentences } from './context.ts';

const MALLOC = code('malloc');

function taken(from: ChunkState, size: string, rest: number): Phrase {
  if (from === 'mapped')
    return say`The block is that whole mapping, of ${size}. The heap has no part in it.`;
  if (from === 'top')
    return say`${MALLOC} cuts a chunk of ${size} off the top, which leaves ${bytes(rest)} there. The kernel is not involved.`;
  if (from === 'tcache' || from === 'fast')
    return say`A chunk of just ${size} waits in ${from === 'fast' ? 'a fast bin' : 'the tcache'}, so ${MALLOC} hands it out again.`;
  return rest > 0
    ? say`A free chunk is large enough, so ${MALLOC} takes ${size} of it, and the other ${bytes(rest)} stay free.`
    : say`A free chunk of ${size} fits, so ${MALLOC} hands it out again. The kernel is not involved.`;
}

export const MALLOC_SENTENCES = {
  malloc: ({ task, size }, { command }) =>
    say`${who(task)} asks the C library for ${count(command.size, 'byte')}. With its size in front and rounded up, that needs a chunk of ${number(size)}.`,
  tcache_made: ({ size }) =>
    say`The first chunk, of ${bytes(size)}, is for ${MALLOC} itself: it holds the tcache, a quick list of small free chunks.`,
  chunk_taken: ({ from, size, rest }) => taken(from, bytes(size), rest),
  top_short: ({ top, threshold, maps }, { machine, command }) =>
    maps
      ? say`The heap has no room for it, and it is at least the mmap threshold of ${bytes(threshold)}. So it will get a mapping of its own.`
      : machine.heap(command.pid, 0)?.used
        ? say`No free chunk is large enough, and the top has only ${bytes(top)}. So ${MALLOC} must grow the heap, with 128 KiB to spare for later.`
        : say`There is no heap yet, so ${MALLOC} must ask the kernel for one, with 128 KiB to spare for later.`,
  free: ({ task, size, mapped }, { command }) =>
    say`${who(task)} gives ${code(command.name)} back to the C library: ${mapped ? 'a mapping' : 'a chunk'} of ${bytes(size)}.`,
  chunk_freed({ to, size, neighbours }) {
    if (to === 'tcache' || to === 'fast')
      return say`A chunk this small goes ${to === 'fast' ? 'to a fast bin' : 'to the tcache'}, for the next request of its size. It is not joined to its neighbours, nor to the top.`;
    if (to === 'top')
      return say`The chunk lies next to the top, so it becomes part of that${neighbours > 0 ? ', and so does the free chunk below it' : ''}. The top is now ${bytes(size)}.`;
    return neighbours > 0
      ? say`The chunk is joined to its free ${neighbours > 1 ? 'neighbours' : 'neighbour'}, which makes one free chunk of ${bytes(size)}. The kernel is not told, so the pages stay in RAM.`
      : say`The chunk is now free, and ${MALLOC} can use it again. The kernel is not told, so its pages stay in RAM.`;
  },
  fastbins_merged: ({ chunks }) =>
    say`So much is free that ${code('free')} also empties the fast bins, and joins their ${count(chunks, 'chunk')} to any free neighbours.`,
  top_judged: ({ top, threshold, excess }) =>
    excess > 0
      ? say`The top has passed the trim threshold of ${bytes(threshold)}. So ${code('free')} keeps about 128 KiB of it, and gives the other ${bytes(excess)} back to the kernel.`
      : top < threshold
        ? say`The top is below the trim threshold of ${bytes(threshold)}, so nothing goes back to the kernel.`
        : say`The top has no whole page beyond the 128 KiB that ${code('free')} always keeps, so nothing goes back to the kernel.`,
  threshold_raised: ({ threshold }) =>
    say`A program that frees such a block may want another. So the mmap threshold rises to ${bytes(threshold)}, and smaller blocks will come from the heap.`,
} satisfies Partial<Sentences>;
