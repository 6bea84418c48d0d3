// The sentences for clearing frames, skipping that, and one user looking at another's memory.

import { code, duration, say, who } from '../../lib/text/index.ts';
import type { Clearing } from '../../wasm/index.ts';
import type { Sentences } from './context.ts';

const WHY_CLEARED: Record<Clearing, string> = {
  always: 'As for any new page',
  zeros_seen: 'The process has already read zeros here, so despite the flag',
  not_ours: "The frame was not tagged with this process's uid, so despite the flag",
};

export const OWNER_SENTENCES = {
  frame_taken({ task, frame, tagged, owner }) {
    const start = say`The kernel takes free frame ${frame.pfn} for ${who(task)}, whose uid is ${task.uid}`;
    return tagged
      ? say`${start}: it still holds ${frame.value}, and was tagged uid ${owner}.`
      : say`${start}: it has no tag, so there is no telling whose its contents are.`;
  },
  frame_cleared({ frame, ns, why }, { views }) {
    if (!views.includes('owners'))
      return say`The kernel takes free frame ${frame.pfn} and fills it with zeros, so that nobody can read what its last owner left there.`;
    return say`${WHY_CLEARED[why]}, the kernel writes zeros over all 4,096 bytes of frame ${frame.pfn}, which takes ${duration(ns)}.`;
  },
  clear_skipped: ({ task, frame, ours }) =>
    ours
      ? say`The VMA says ${code('nozero')}, and frame ${frame.pfn} was tagged with ${who(task)}'s own uid, so it is not cleared.`
      : say`The VMA says ${code('nozero')}, and nothing checks whose frame ${frame.pfn} was, so ${who(task)} gets it uncleared.`,
  secret_leak: ({ task, frame, owner }) =>
    say`Alarm: ${frame.value} is a secret of uid ${owner}, and ${who(task)}, with uid ${task.uid}, has just read it.`,
  ptrace({ task, tracer, allowed }) {
    const start = say`${who(tracer)} asks to look inside ${who(task)} with ${code('ptrace')}`;
    if (tracer.pid === task.pid) return say`${start}, but no process may trace itself.`;
    if (tracer.uid === 0) return say`${start}, and as root it may.`;
    if (allowed) return say`${start}, and may, since both have uid ${task.uid}.`;
    if (tracer.uid !== task.uid) return say`${start}, but may not, since their uids differ.`;
    return task.dumpable
      ? say`${start}, and their uids match, but their xuids are ${tracer.xuid} and ${task.xuid}, so it may not.`
      : say`${start}, and their uids match, but ${who(task)} is not dumpable since its ${code('setuid')}, so only root may.`;
  },
  ptrace_peek: ({ task, tracer, frame }, { page }) =>
    say`The kernel follows ${who(task)}'s PTE for ${page} to frame ${frame.pfn}, and hands its ${frame.value} to ${who(tracer)}.`,
} satisfies Partial<Sentences>;
