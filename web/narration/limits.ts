// The sentences for what memory is refused, and who is killed for it.
import { bytes, code, count, number, say, who } from '../../lib/text/index.ts';
import { type OomCandidateRecord, PAGE_SIZE } from '../../wasm/index.ts';
import type { Sentences } from './context.ts';

const size = (pages: number): string => bytes(pages * Number(PAGE_SIZE));

function held({ resident, swapped, tables }: OomCandidateRecord): string {
  const inSwap = swapped > 0 ? `, ${number(swapped)} in swap` : '';
  return `${count(resident, 'page')} in RAM${inSwap} and ${count(tables, 'page table')}`;
}

export const LIMIT_SENTENCES = {
  commit_refused: ({ task, pages, limit, mode }, { machine }) =>
    mode === 'never'
      ? say`${who(task)} needs a promise of ${size(pages)}. With the ${size(machine.counters().committed_pages)} promised already, that reaches the limit of ${size(limit)}, so the kernel refuses.`
      : say`${who(task)} needs a promise of ${size(pages)}. That alone is more than RAM and swap together, so the kernel refuses.`,
  cgroup_full: ({ group, max, freeFrames }, { command }) =>
    say`Cgroup ${code(group)} has all the ${count(max, 'frame')} that it may have. So ${code(command.process || command.name)} must reclaim from the cgroup's own pages, although the machine has ${number(freeFrames)} free.`,
  out_of_memory: ({ group }) =>
    group
      ? say`Reclaim found nothing in cgroup ${code(group)} that it can evict, so the OOM killer looks for a process to kill, in that cgroup alone.`
      : say`Reclaim found nothing that it can evict, so the kernel calls the OOM killer to look for a process to kill.`,
  oom_score({ task, points, pages }, { machine, settings }) {
    const it = machine.oomScores(machine.zone().target).find(({ pid }) => pid === task.pid);
    if (!it || settings.reclaim !== '6.1')
      return say`${who(task)} has VMAs of ${count(pages, 'page')} in all, used or not, and gets a badness score of ${number(points)}.`;
    return it.oomScoreAdj
      ? say`${who(task)} has ${held(it)}. With its ${code('oom_score_adj')} of ${String(it.oomScoreAdj)}, its score is ${number(points)}.`
      : say`${who(task)} has ${held(it)}, so its score is ${number(points)}.`;
  },
  oom_kill: ({ task, worst, points }) =>
    task.pid === worst.pid
      ? say`${who(task)} has the highest score, ${number(points)}, so it is sent SIGKILL. Its memory will be freed as it exits.`
      : say`${who(worst)} has the highest score, ${number(points)}, but its child ${who(task)} is killed in its place, which loses less work.`,
} satisfies Partial<Sentences>;
