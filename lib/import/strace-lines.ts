// strace's lines, put together into whole calls in the order in which they took effect.
import { fail, quote, startOfLine } from '../text/index.ts';
import type { Notes, Reason } from './notes.ts';

export interface Call {
  /** Empty for the first process, if the log never gives its pid. */
  readonly pid: string;
  /** A system call's, or `+++` for the end of a task. */
  readonly name: string;
  args: string;
  /** As it is written: `0x7f3a…`, `3</etc/passwd>`, `-1`, `?`. */
  result?: string;
  readonly line: number;
  /** Where its result is. */
  endLine: number;
  /** The program's output came between its arguments and its result. */
  cut?: boolean;
}

const MEMORY = 'mmap2?|munmap|mprotect|mremap|madvise|brk';
const WANTED = new RegExp(
  `^(?:${MEMORY}|pkey_mprotect|clone3?|v?fork|execve(?:at)?|open(?:at2?)?|creat|memfd_create|close|dup[23]?|fcntl(?:64)?|exit(?:_group)?|shmat|shmdt|m(?:un)?lock2?|remap_file_pages)$`,
);
/** How a call is found after output that has no line end. */
const BURIED = new RegExp(
  `\\[pid +\\d|(?:\\d\\d:\\d\\d:[\\d.]+ )?(?:(?:${MEMORY})\\((?:NULL|0x)|openat\\(AT_|close\\(\\d|clone3?\\([{c]|vfork\\(|execve\\(")`,
);
/** A pid, the time in any of its forms, and what -n and -i add. */
const PREFIX =
  /^\s*(?:\[pid +(\d+)(?:<[^\]]*>)?\] +|(\d+)(?:<\S*>)? +)?(?:(?:\d\d:\d\d:)?\d+(?:\.\d+)? +)?(?:\(\+ *[\d.]+\) )?(?:\[ *[\da-f?]+\] ){0,2}/;
const BODY =
  /^(?:(\w+)\(|<\.\.\. (\w+) resumed> ?|(\+\+\+(?= exited| killed| superseded)|---(?= SIG| stopped)) )/;
const STRING = /"(?:[^"\\]|\\.)*"(?=\.\.\.|[,)\]} ])/g;
/** After this, a task makes no more calls. */
const LAST_WORDS = /^(?:\+\+\+ (?:exited with \d|killed by SIG)|exit(?:_group)?\(-?\d+\) += \?)/;
const RESULT = /^(.*)\) += (-?\w+|\?)(<.*?>(?= |$|\())?/;
const UNFINISHED = / ?<(?:unfinished|detached|pid changed to \d+) \.\.\.>\s*$/;
const NOTICE = /strace: Process (\d+) (attached|detached).*$/;
const BIRTH = /(?:clone3?|fork)(?:\(| resumed>).* = (\d+)/;

const OTHER_CALL: Reason = ['system call that maps nothing', 'system calls that map nothing'];
const OUTPUT: Reason = [
  "line of other text, such as the program's output",
  "lines of other text, such as the program's output",
];
const SIGNAL: Reason = ['signal', 'signals'];
const NO_END: Reason = ['call that never returns in the log', 'calls that never return in the log'];

/** A string or a path as strace escapes it. */
export function unescaped(text: string): string {
  const simple: Record<string, string> = { n: '\n', t: '\t', r: '\r', v: '\v', f: '\f' };
  return text.replace(/(?:\\(?:[0-3]?[0-7]{1,2}|x[\da-f]{2}))+|\\(.)/g, (all, letter?: string) => {
    if (letter) return simple[letter] ?? letter;
    const bytes = all
      .split('\\')
      .slice(1)
      .map((it) => (it.startsWith('x') ? Number(`0${it}`) : Number.parseInt(it, 8)));
    return new TextDecoder().decode(Uint8Array.from(bytes));
  });
}

/** On a terminal, strace names a pid only while it follows several. So the first is known by not being a child. */
function firstPid(lines: readonly string[]): string {
  const children = new Set(lines.flatMap((it) => (NOTICE.exec(it) ?? BIRTH.exec(it))?.[1] ?? []));
  for (const line of lines) {
    const [, pid] = /\[pid +(\d+)/.exec(line) ?? [];
    if (pid && !children.has(pid)) return pid;
  }
  return '';
}

/** Where a call starts that is not just the text of a string, or -1. */
function buriedIn(text: string): number {
  if (!BURIED.test(text)) return -1;
  return text.replace(STRING, (it) => '"'.repeat(it.length)).search(BURIED);
}

class Reader {
  readonly calls: Call[] = [];
  readonly #notes: Notes;
  /** With -o, every line starts with its pid, and none is the program's. */
  readonly #barePids: boolean;
  readonly #first: string;
  readonly #alive = new Set<string>();
  readonly #unfinished = new Map<string, Call>();
  /** The lines at which tasks ended. Where lines have no pid, the last task's end is under ''. */
  readonly #gone = new Map<string, number>();
  /** A call whose line has stopped short. */
  #open: Call | undefined;

  constructor(lines: readonly string[], notes: Notes) {
    this.#notes = notes;
    const sample = lines.find((it) => BURIED.test(it)) ?? '';
    this.#barePids = /^\s*\d{1,7}(<\S*>)? /.test(sample);
    this.#first = this.#barePids ? '' : firstPid(lines);
    this.#alive.add(this.#first);
  }

  read(whole: string, line: number): void {
    const [notice = '', child, change] =
      (whole.includes('strace: ') && NOTICE.exec(whole.slice(whole.lastIndexOf('strace: ')))) || [];
    const text = notice
      ? whole.slice(0, -notice.length).replace(/\/usr(\/local)?\/bin\/$/, '')
      : whole;
    if (child && change === 'attached' && this.calls.length > 0) this.#alive.add(child);
    if (!text.trim()) return;
    if (this.#open && buriedIn(text) < 0) {
      this.#goOn(this.#open, text, line, Boolean(notice));
    } else if (!this.#readCall(text, line, Boolean(notice))) {
      this.#notes.pass(OUTPUT, line);
      // The output may itself start like a call, so the search begins after its first letter.
      const buried = buriedIn(text.slice(1)) + 1;
      if (buried > 0) this.#readCall(text.slice(buried), line, Boolean(notice));
    }
  }

  #pidOf(named: string | undefined): string {
    const [only] = this.#alive;
    return named ?? (this.#alive.size === 1 && only !== undefined ? only : this.#first);
  }

  /** Returns false if the line is not strace's. */
  #readCall(text: string, line: number, byNotice: boolean): boolean {
    const [prefix = '', bracketed, bare] = PREFIX.exec(text) ?? [];
    const [start, name, resumed, mark] = BODY.exec(text.slice(prefix.length)) ?? [];
    const rest = text.slice(prefix.length + (start?.length ?? 0));
    const isMisread =
      name &&
      !WANTED.test(name) &&
      text.search(BURIED) > prefix.length &&
      text.search(BURIED) < prefix.length + name.length;
    // Output such as `done(ok` looks like the start of a call, but has a real one after it.
    const isOutput = name && !this.#barePids && buriedIn(rest) >= 0;
    if (!start || isMisread || isOutput) return false;
    const pid = this.#pidOf(bracketed ?? (this.#barePids ? bare : undefined));
    this.#open = undefined;
    if (bracketed) this.#alive.add(pid);
    if (!bracketed)
      this.#checkAlive(this.#barePids ? pid : '', name, text.slice(prefix.length), line);
    if (mark === '---') this.#notes.pass(SIGNAL, line);
    else if (mark) this.#end(pid, line);
    else if (resumed) this.#resume(pid, resumed, rest, line);
    else if (name && WANTED.test(name))
      this.#begin({ pid, name, args: '', line, endLine: line }, rest, byNotice);
    else this.#notes.pass(OTHER_CALL, line);
    return true;
  }

  /** A call after its task's end belongs to another log. */
  #checkAlive(pid: string, name: string | undefined, body: string, line: number): void {
    const end = this.#gone.get(pid);
    if (LAST_WORDS.test(body)) this.#gone.set(pid, line);
    else if (end && name && WANTED.test(name) && RESULT.test(body))
      fail(
        startOfLine(line),
        `${pid ? `pid ${pid}` : 'the process'} ended at line ${end}, so this call is from another log, such as the next file of strace -ff; trace with -f -o FILE, which keeps all processes in one log`,
      );
    // A child may be given the pid of a task that has ended.
    else if (/^(clone3?|v?fork)$/.test(name ?? '')) this.#gone.clear();
  }

  #end(pid: string, line: number): void {
    this.#alive.delete(pid);
    this.calls.push({ pid, name: '+++', args: '', result: '0', line, endLine: line });
  }

  #begin(call: Call, rest: string, byNotice: boolean): void {
    if (call.name.startsWith('exit')) {
      if (/= \?|<unfinished/.test(rest)) this.#end(call.pid, call.line);
      else this.#notes.pass(OUTPUT, call.line);
      return;
    }
    this.calls.push(call);
    this.#goOn(call, rest, call.line, byNotice);
  }

  #resume(pid: string, name: string, rest: string, line: number): void {
    if (!WANTED.test(name) || name.startsWith('exit')) return;
    const call = this.#unfinished.get(pid);
    this.#unfinished.delete(pid);
    if (call?.name === name) this.#goOn(call, rest, line, false);
    // A thread that calls execve comes back with the pid of its process.
    else if (name === 'execve')
      this.#begin({ pid, name, args: '', line, endLine: line }, rest, false);
    else
      this.#notes.unreadable(line, `this ${name} is resumed, but the log does not have its start`);
  }

  #goOn(call: Call, text: string, line: number, byNotice: boolean): void {
    const [, args, result, path = ''] = RESULT.exec(text) ?? [];
    const waits = UNFINISHED.test(text);
    if (!call.cut) call.args += waits ? text.replace(UNFINISHED, '') : (args ?? text);
    else if (!waits && result === undefined) this.#notes.pass(OUTPUT, line);
    this.#open = waits || result !== undefined ? undefined : call;
    if (waits) this.#unfinished.set(call.pid, call);
    else if (result !== undefined) Object.assign(call, { result: result + path, endLine: line });
    else call.cut ||= !byNotice;
  }
}

/** Addresses and descriptors are given up as a call starts, and taken as it ends. A child may run before its birth returns. */
function momentOf(call: Call, calls: readonly Call[], at: number): number {
  if (/^(munmap|close|clone3?|v?fork)$/.test(call.name)) return call.line;
  if (call.name !== 'mremap') return call.endLine;
  // It does both, so it comes first if another thread is given its old addresses meanwhile.
  const [start = 0, length = 0] = call.args.split(', ').map(Number);
  for (let next = at + 1; (calls[next]?.line ?? call.endLine) < call.endLine; next++) {
    const { name, args, result } = calls[next] as Call;
    const end = Number(result) + Number(args.split(', ')[1]);
    if (name.startsWith('mmap') && Number(result) < start + length && end > start) return call.line;
  }
  return call.endLine;
}

export function readCalls(lines: readonly string[], notes: Notes): Call[] {
  const reader = new Reader(lines, notes);
  for (const [at, text] of lines.entries()) reader.read(text, at + 1);
  const ended = reader.calls.filter((call) => {
    if (call.result !== undefined && call.result !== '?') return true;
    if (call.cut)
      notes.unreadable(call.line, `${quote(`${call.name}(${call.args}`)} has no result`);
    else notes.pass(NO_END, call.line);
    return false;
  });
  return ended
    .map((call, at) => ({ call, moment: momentOf(call, ended, at) }))
    .sort((a, b) => a.moment - b.moment)
    .map(({ call }) => call);
}
