// What the kernel compares at this step, and what it makes of that.

import { duration } from '../../../lib/text/index.ts';
import type { FrameRecord, TraceEvent } from '../../../wasm/index.ts';
import type { OwnersCapture, OwnersStep } from './capture.ts';

export interface Tag {
  /** Whose it is. */
  readonly of: string;
  readonly says: string;
  readonly uid: number | undefined;
}

export interface Check {
  /** Nothing where the kernel compares nothing. */
  readonly tags: readonly [Tag, Tag] | undefined;
  readonly reason: string;
  readonly result: string;
  readonly tone: 'spared' | 'alarmed' | 'inked';
}

export const uidTag = (of: string, uid: number | undefined, noun = 'uid'): Tag => ({
  of,
  uid,
  says: uid === undefined ? 'no tag' : `${noun} ${uid}`,
});

type Handover = Extract<TraceEvent, { kind: 'frame_taken' | 'frame_cleared' | 'clear_skipped' }>;

function handoverCheck(event: Handover, { ownerCheck }: OwnersCapture): Check {
  const { task, tagged, owner } = event;
  const both = [
    uidTag("the frame's tag", tagged ? owner : undefined),
    uidTag(task.name, task.xuid),
  ] as const;
  const asked =
    event.kind === 'frame_taken'
      ? event.nozero
      : event.kind === 'clear_skipped' || event.why === 'not_ours';
  const tags = asked && ownerCheck ? both : undefined;
  const unasked =
    event.kind === 'frame_cleared' && event.why === 'zeros_seen'
      ? 'zeros were already read here'
      : `${task.name} needs a new page`;
  const reason = tags ? '' : asked ? 'MAP_NOZERO, and no owner check' : unasked;
  if (event.kind === 'frame_taken') return { tags, reason, result: '', tone: 'inked' };
  if (event.kind === 'frame_cleared')
    return {
      tags,
      reason,
      result: `${event.old ? `the ${event.old}` : 'it'} is wiped, in ${duration(event.ns)}`,
      tone: 'spared',
    };
  return {
    tags,
    reason,
    result: event.ours ? 'same user: not wiped' : 'not wiped',
    tone: event.ours ? 'spared' : 'alarmed',
  };
}

function ptraceCheck({ task, tracer, allowed }: Extract<TraceEvent, { kind: 'ptrace' }>): Check {
  const field =
    !allowed && task.uid === tracer.uid && task.xuid !== tracer.xuid && task.dumpable
      ? 'xuid'
      : 'uid';
  const tags = [
    uidTag(tracer.name, tracer[field], field),
    uidTag(task.name, task[field], field),
  ] as const;
  return {
    tags,
    reason: '',
    result: `ptrace is ${allowed ? 'allowed' : 'refused'}`,
    tone: allowed ? 'inked' : 'spared',
  };
}

export function checkOf(step: OwnersStep): Check | undefined {
  const { event } = step;
  if (
    event.kind === 'frame_taken' ||
    event.kind === 'frame_cleared' ||
    event.kind === 'clear_skipped'
  )
    return handoverCheck(event, step);
  return event.kind === 'ptrace' ? ptraceCheck(event) : undefined;
}

/** The process that has just read a number, and that number. */
export function readingOf({
  event,
}: OwnersStep): { pid: number; frame: FrameRecord; leak: boolean } | undefined {
  if (event.kind === 'ptrace_peek')
    return { pid: event.tracer.pid, frame: event.frame, leak: false };
  if (event.kind === 'secret_leak') return { pid: event.task.pid, frame: event.frame, leak: true };
  return event.kind === 'access_done' && event.access === 'read'
    ? { pid: event.task.pid, frame: event.frame, leak: false }
    : undefined;
}
