// A log of strace as a scenario: its processes and threads, and the files that they have open.
import { count, fail, InputError, startOfLine } from '../text/index.ts';
import { NO_MAPPING } from './kinds.ts';
import type { Notes, Reason } from './notes.ts';
import { Space } from './space.ts';
import { type Call, readCalls, unescaped } from './strace-lines.ts';
import { type Memory, MemoryCalls } from './strace-memory.ts';
import {
  comment,
  fileLine,
  MIB,
  Names,
  pageUp,
  scenarioOf,
  settingsFor,
  stemOf,
} from './writing.ts';

export const STRANGERS = ['threads', 'processes'] as const;

/** The log has pids whose birth it does not show, and the reader must say what they are. */
export class Strangers extends InputError {}

interface Process {
  memory: Memory;
  paths: Map<string, string>;
  /** What it last ran, which is what it is named after. */
  program: string;
  /** After vfork: whose memory it uses, until it calls execve. */
  lender?: Task | undefined;
}

interface Task {
  readonly pid: string;
  readonly process: Process;
  /** For a thread: the task that the process goes by. */
  readonly leader?: Task;
  /** Its memory, as it began. An execve ends the threads. */
  readonly memory?: Memory;
  ended?: boolean;
}

const FAILED: Reason = ['failed call', 'failed calls'];
const UNFOLLOWED: Reason = [
  'child that the log does not follow, as without -f or with -ff',
  'children that the log does not follow, as without -f or with -ff',
];
const FILE_CALL: Reason = ['call that opens or closes a file', 'calls that open or close a file'];

const MOST_VMAS = 8_000_000;

const emptyMemory = (): Memory => ({ space: new Space() });
const stringIn = ({ args }: Call): string => unescaped(/"((?:[^"\\]|\\.)*)"/.exec(args)?.[1] ?? '');

class Translator {
  /** Tasks are named at the end, so until then a line has them in place of their names. */
  readonly lines: (readonly (string | Task)[])[] = [];
  readonly memoryCalls: MemoryCalls;
  /** How many VMAs and processes have been made, at most. */
  made = { vmas: 0, processes: 0 };
  /** How many pids have no birth in the log, apart from the first. */
  unborn = 0;
  readonly #tasks = new Map<string, Task>();
  readonly #followed: ReadonlySet<string>;
  readonly #notes: Notes;
  readonly #strangers: string | undefined;

  constructor(calls: readonly Call[], notes: Notes, strangers: string | undefined) {
    this.memoryCalls = new MemoryCalls(notes);
    this.#followed = new Set(calls.map(({ pid }) => pid));
    this.#notes = notes;
    this.#strangers = strangers;
  }

  take(call: Call): void {
    const { name, pid, result = '' } = call;
    if (name === '+++') this.#end(this.#tasks.get(pid));
    else if (result.startsWith('-')) this.#notes.pass(FAILED, call.line);
    else if (/^(clone3?|v?fork)$/.test(name)) this.#clone(this.#taskFor(call), call);
    else if (name.startsWith('execve')) this.#exec(this.#taskFor(call), stringIn(call));
    else if (/^(open|creat|memfd|close|dup|fcntl)/.test(name))
      this.#noteFile(this.#taskFor(call), call);
    else this.#changeMemory(this.#taskFor(call), call);
  }

  #spawn(task: Task, why = ''): Task {
    this.lines.push(['spawn ', task, comment(why)]);
    this.made.processes++;
    return task;
  }

  #thread(pid: string, sibling: Task): Task {
    const leader = sibling.leader ?? sibling;
    const task = { pid, process: leader.process, leader, memory: leader.process.memory };
    this.lines.push([leader, ': thread ', task]);
    return task;
  }

  #taskFor({ pid, line }: Call): Task {
    const known = this.#tasks.get(pid);
    // A thread's last call may end after an execve has ended the thread.
    if (known)
      return known.leader && (known.ended || known.memory !== known.process.memory)
        ? known.leader
        : known;
    const [first] = this.#tasks.values();
    if (first && !this.#strangers)
      throw new Strangers([
        {
          place: startOfLine(line),
          message: `the log does not show how pid ${pid} began, so it may be a thread or a process; trace with -e trace=%memory,%process, or say which such pids are`,
        },
      ]);
    if (first) this.unborn++;
    const task =
      first && this.#strangers === 'threads'
        ? this.#thread(pid, first)
        : this.#spawn(
            { pid, process: { memory: emptyMemory(), paths: new Map(), program: '' } },
            first ? 'taken as a process; the log does not show its fork' : '',
          );
    this.#tasks.set(pid, task);
    return task;
  }

  #clone(parent: Task, { name, args, result = '', line }: Call): void {
    const pid = /^\d*/.exec(result)?.[0] ?? '';
    if (!this.#followed.has(pid)) {
      this.#notes.pass(UNFOLLOWED, line);
      return;
    }
    const { memory, paths, program, lender } = parent.process;
    if (args.includes('CLONE_THREAD') && !lender) {
      this.#tasks.set(pid, this.#thread(pid, parent));
      return;
    }
    const borrows = name === 'vfork' || args.includes('CLONE_VM');
    const process = {
      memory: borrows ? memory : { ...memory, space: memory.space.forked() },
      paths: args.includes('CLONE_FILES') ? paths : new Map(paths),
      program,
      lender: borrows ? (lender ?? parent.leader ?? parent) : undefined,
    };
    const child = { pid, process };
    this.#tasks.set(pid, child);
    if (borrows) return;
    this.lines.push([lender ?? parent, ': fork ', child]);
    for (const range of process.memory.space.dropDontFork())
      this.lines.push([
        child,
        `: munmap ${range}`,
        comment('MADV_DONTFORK kept this from the child'),
      ]);
    if (this.made.vmas > MOST_VMAS)
      fail(
        startOfLine(line),
        `this log's forks copy more than the limit of ${count(MOST_VMAS / 2, 'mapping')}`,
      );
    this.made = {
      vmas: this.made.vmas + 2 * memory.space.size,
      processes: this.made.processes + 1,
    };
  }

  #exec(caller: Task, path: string): void {
    const [task, { process }] = [caller.leader ?? caller, caller];
    const isFirst = !process.program && !process.memory.heap && process.memory.space.size === 0;
    if (process.lender) this.#spawn(task, `after vfork, it runs ${path}`);
    else if (isFirst) this.lines.push([comment(`It runs ${path}`).trim()]);
    else this.lines.push([task, ': exec', comment(path)]);
    Object.assign(process, {
      memory: emptyMemory(),
      lender: undefined,
      program: path || process.program,
    });
  }

  #end(task: Task | undefined): void {
    if (!task || task.ended || task.process.lender) return;
    task.ended = true;
    if (!task.leader) this.lines.push(['# ', task, ' exits here']);
    else if (task.memory === task.process.memory) this.lines.push([task, ': exit']);
  }

  #noteFile({ process: { paths } }: Task, call: Call): void {
    const [fd = '', old = ''] = [call.result, call.args].map((it = '') => /^\d*/.exec(it)?.[0]);
    const path = /^(dup|fcntl)/.test(call.name) ? paths.get(old) : stringIn(call);
    this.#notes.pass(FILE_CALL, call.line);
    if (call.name.startsWith('fcntl') && !call.args.includes('F_DUPFD')) return;
    if (call.name === 'close') paths.delete(old);
    else if (path) paths.set(fd, call.name === 'memfd_create' ? `/memfd:${path}` : path);
    else paths.delete(fd);
  }

  #changeMemory(task: Task, call: Call): void {
    const { process } = task;
    const { heap } = process.memory;
    // Nothing else moves a break unasked, so the log has left an execve out.
    if (
      call.name === 'brk' &&
      /^(NULL|0)\b/.test(call.args) &&
      heap &&
      pageUp(Number(call.result)) !== heap.end
    )
      this.#exec(task, '');
    const caller =
      process.lender ?? (task.leader && task.memory !== process.memory ? task.leader : task);
    for (const command of this.memoryCalls.translate(call, process.memory, process.paths)) {
      this.lines.push([caller, `: ${command}`]);
      this.made.vmas += 2;
    }
  }
}

function spelled(lines: Translator['lines']): string[] {
  const [names, given] = [new Names(), new Map<Task, string>()];
  function nameOf(task: Task): string {
    const stem = stemOf(task.process.program, task.pid ? 'pid' : 'app');
    const name = given.get(task) ?? names.fresh(task.pid ? `${stem}-${task.pid}` : stem);
    given.set(task, name);
    return name;
  }
  return lines.map((parts) =>
    parts.map((it) => (typeof it === 'string' ? it : nameOf(it))).join(''),
  );
}

const REMARKS = [
  'strace sees no loads or stores, so RSS is not known.',
  'Nor does it see what execve maps: the program itself, its loader and its stack.',
  'Exits are left out, so that the end shows the last mappings of each process.',
];

function assumption(unborn: number, strangers: string | undefined): string[] {
  if (unborn === 0) return [];
  return [
    `The log does not show how ${count(unborn, 'pid')} began.`,
    strangers === 'threads'
      ? 'As you chose, each is taken as a thread of the first process. If one was a process, its mappings are in the wrong address space.'
      : "As you chose, each is taken as a process, and starts empty, since its fork is not in the log. If one was a thread, its process lacks that thread's mappings.",
    'Trace with -e trace=%memory,%process to tell threads from processes.',
  ];
}

export function importStrace(
  lines: readonly string[],
  notes: Notes,
  strangers?: string,
): { scenario: string; remarks: string[] } {
  const calls = readCalls(lines, notes);
  const translator = new Translator(calls, notes, strangers);
  for (const call of calls) translator.take(call);
  const { made, memoryCalls } = translator;
  if (memoryCalls.top === 0)
    fail(notes.warnings[0]?.place, notes.warnings[0]?.message ?? NO_MAPPING);
  if (made.processes > 100_000)
    fail(undefined, `a log is limited to ${count(100_000, 'process', 'processes')}`);
  const ram = 64 * MIB + 300 * made.vmas + 16_384 * made.processes;
  const machine = settingsFor({ top: memoryCalls.top, ram, vmas: made.vmas, residency: 'unknown' });
  const body = [
    ...machine,
    ...[...memoryCalls.files.values()].map(fileLine),
    ...spelled(translator.lines),
  ];
  const remarks = [...assumption(translator.unborn, strangers), ...REMARKS];
  return { scenario: scenarioOf('the output of strace', remarks, notes, body), remarks };
}
