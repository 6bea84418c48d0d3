// The calls that change an address space, as lines of a scenario.
import { hex, quote } from '../text/index.ts';
import type { Notes, Reason } from './notes.ts';
import type { Label, Space, Traits } from './space.ts';
import { type Call, unescaped } from './strace-lines.ts';
import {
  ARM64_END,
  comment,
  type MappedFile,
  Names,
  PAGE,
  pagesOf,
  pageUp,
  roleOf,
  shortStem,
  stemOf,
} from './writing.ts';

/** An address space, as far as the log has shown it. */
export interface Memory {
  readonly space: Space;
  heap?: { readonly start: number; readonly end: number } | undefined;
}

const NUMBER = String.raw`(NULL|0x[\da-f]+|\d+)`;
const syntax = (source: string): RegExp => new RegExp(`^${source.replaceAll('#', NUMBER)}`);
const SYNTAX = {
  mmap: syntax(
    String.raw`#, #, ([^,]*PROT_[^,]*), ([^,]*MAP_[^,]*), (-?\d+)(?:<(.*)>(\(deleted\))?)?, #`,
  ),
  munmap: syntax('#, #'),
  mprotect: syntax('#, #, ([^,]*PROT_.*)'),
  mremap: syntax('#, #, #, (.*)'),
  madvise: syntax('#, #, (.*)'),
  brk: syntax('#'),
};

const UNSEEN: Reason = [
  'call on a mapping that execve made, or that is older than the log',
  'calls on mappings that execve made, or that are older than the log',
];
const NOT_MODELLED: Reason = [
  'call with no effect on the mappings here, such as mlock',
  'calls with no effect on the mappings here, such as mlock',
];

const LEFT_OUT: Reason = [
  'call of shmat, shmdt or remap_file_pages, whose mapping the scenario lacks',
  'calls of shmat, shmdt or remap_file_pages, whose mappings the scenario lacks',
];

const numberIn = (text = ''): number => (text === 'NULL' ? 0 : Number(text));
const protOf = (text = ''): string =>
  ['READ', 'WRITE', 'EXEC']
    .map((it, at) => (text.includes(`PROT_${it}`) ? 'rwx'[at] : ''))
    .join('') || 'none';

function mmapLine(
  { name, start, length, file, offset = 0, flags = [] }: Label,
  prot: string,
): string {
  const options = [
    flags.includes('shared') && 'shared',
    file && `file=${file.name}`,
    file && offset > 0 && `offset=${pagesOf(offset)}`,
    `at=${hex(start)}`,
    ...flags.filter((it) => it !== 'shared'),
  ];
  return `mmap ${name} ${pagesOf(length)} ${prot} ${options.filter(Boolean).join(' ')}`;
}

export class MemoryCalls {
  readonly files = new Map<string, MappedFile>();
  top = 0;
  readonly #notes: Notes;
  readonly #labels = new Names();
  readonly #fileNames = new Names();
  /** For descriptors whose files the log does not name: the latest of each. */
  readonly #nameless = new Map<string, MappedFile>();

  constructor(notes: Notes) {
    this.#notes = notes;
    this.#labels.fresh('heap');
  }

  /** The commands that do the same. `paths` are those of the caller's descriptors. */
  translate(call: Call, memory: Memory, paths: ReadonlyMap<string, string>): string[] {
    const name = call.name.replace(/^pkey_|2$/, '');
    if (!(name in SYNTAX))
      return this.#pass(/^(shm|remap)/.test(name) ? LEFT_OUT : NOT_MODELLED, call);
    const [read, ...args] = SYNTAX[name as keyof typeof SYNTAX].exec(call.args) ?? [];
    const [start, length, result] = [
      numberIn(args[0]),
      pageUp(numberIn(args[1])),
      Number(call.result),
    ];
    const addresses = name === 'brk' ? [result] : [name === 'mmap' ? 0 : start, result];
    if (
      read === undefined ||
      addresses.some((it) => !(it + length <= ARM64_END) || (name !== 'brk' && it % PAGE))
    ) {
      this.#notes.unreadable(
        call.line,
        `cannot read ${quote(`${call.name}(${call.args}`)}${/PROT_|MAP_/.test(call.args) || !/^m(map|prot)/.test(name) ? '' : '; give strace no -X raw'}`,
      );
      return [];
    }
    if (call.cut)
      this.#notes.warn(
        call.line,
        `the program's output cuts this call, which is read as ${name}(${read}); strace -o keeps them apart`,
      );
    if (name === 'mmap') return this.#mmap(call, args, memory.space, paths);
    if (name === 'brk') return this.#brk(pageUp(result), memory);
    if (name === 'mremap') return this.#mremap(call, args, memory.space);
    const ranges = length > 0 ? memory.space.ranges(start, start + length) : [];
    if (ranges.length === 0)
      return length > 0 ? this.#pass(UNSEEN, call) : this.#pass(NOT_MODELLED, call);
    if (name === 'munmap') memory.space.unmap(start, start + length);
    if (name === 'mprotect') memory.space.change(start, start + length, { prot: protOf(args[2]) });
    if (name === 'madvise' && /MADV_DO(NT)?FORK/.test(call.args)) {
      memory.space.change(start, start + length, { dontFork: call.args.includes('DONTFORK') });
      return [];
    }
    const last =
      name === 'mprotect' ? protOf(args[2]) : /MADV_(DONTNEED|FREE)\b/.exec(args[2] ?? '')?.[1];
    if (name === 'madvise' && !last) return this.#pass(NOT_MODELLED, call);
    return ranges.map((it) => `${name} ${it}${last ? ` ${last.toLowerCase()}` : ''}`);
  }

  #pass(reason: Reason, { line }: Call): string[] {
    this.#notes.pass(reason, line);
    return [];
  }

  #file(path: string): MappedFile {
    const file = this.files.get(path) ?? {
      name: this.#fileNames.fresh(stemOf(path, 'file')),
      path,
      size: 0,
    };
    this.files.set(path, file);
    return file;
  }

  /** A loader maps a whole file first, and then its parts over that. So only MAP_FIXED goes on with the same one. */
  #namelessFile(fd: string, { line }: Call, fixed: boolean): MappedFile {
    const earlier = fixed ? this.#nameless.get(fd) : undefined;
    const file = earlier ?? {
      name: this.#fileNames.fresh('file'),
      path: `descriptor ${fd} at line ${line}; strace -y would name it`,
      size: 0,
    };
    this.files.set(file.path, file);
    this.#nameless.set(fd, file);
    return file;
  }

  #mmap(
    call: Call,
    args: readonly (string | undefined)[],
    space: Space,
    paths: ReadonlyMap<string, string>,
  ): string[] {
    const [, size, rights, flags = '', fd = '', named, deleted, from] = args;
    const [start, length, prot] = [Number(call.result), pageUp(numberIn(size)), protOf(rights)];
    const has = (flag: string): boolean => flags.includes(`MAP_${flag}`);
    const path =
      named === undefined
        ? paths.get(fd)
        : unescaped(named.replace(/<.*>$/, '')) + (deleted ? ' (deleted)' : '');
    const file =
      has('ANON') || path === '/dev/zero'
        ? undefined
        : path
          ? this.#file(path)
          : this.#namelessFile(fd, call, has('FIXED'));
    const offset = file ? pageUp(numberIn(from)) : 0;
    const over = space.within(start, start + length)[0]?.label.stem;
    const stem = file && shortStem(file.name);
    const wanted = stem
      ? stem === over
        ? `${stem}.${roleOf(prot)}`
        : stem
      : over
        ? `${over}.bss`
        : has('STACK')
          ? 'stack'
          : 'anon';
    const label = {
      ...{ name: this.#labels.fresh(wanted), start, length, stem, file, offset },
      flags: ['SHARED', 'GROWSDOWN', 'NORESERVE'].filter(has).map((it) => it.toLowerCase()),
    };
    this.#map(space, label, { prot });
    return [mmapLine(label, prot)];
  }

  #map(space: Space, label: Label, traits: Traits): void {
    const { file, offset = 0, start, length } = label;
    if (file) file.size = Math.max(file.size, offset + length);
    space.map(label, traits);
    this.top = Math.max(this.top, start + length);
  }

  #mremap(
    call: Call,
    [from, oldSize, newSize, flags = '']: readonly (string | undefined)[],
    space: Space,
  ): string[] {
    const [old, start, length] = [numberIn(from), Number(call.result), pageUp(numberIn(newSize))];
    const end = old + pageUp(numberIn(oldSize));
    const reach = Math.max(end, old + PAGE);
    const pieces = space.within(old, reach);
    const [source] = pieces;
    if (source?.start !== old || pieces.at(-1)?.end !== reach) return this.#pass(UNSEEN, call);
    const name = this.#labels.fresh(source.label.stem ?? 'anon');
    const offset = (source.label.offset ?? 0) + old - source.label.start;
    const label = { ...source.label, name, start, length, offset };
    // The language's mremap always unmaps its source, so one that does not becomes an mmap.
    if (end === old || flags.includes('DONTUNMAP')) {
      this.#map(space, label, source);
      return [mmapLine(label, source.prot) + comment(`an mremap that leaves ${hex(old)} mapped`)];
    }
    const [range] = space.ranges(old, end);
    space.unmap(old, end);
    this.#map(space, label, source);
    return [
      `mremap ${name} ${range} ${pagesOf(length)}${start === old ? '' : ` at=${hex(start)}`}`,
    ];
  }

  /** The first break that a log shows is taken for the heap's start, as it is just after execve. */
  #brk(brk: number, memory: Memory): string[] {
    const { start, end: old } = memory.heap ?? { start: brk, end: brk };
    const end = Math.max(start, brk);
    memory.heap = { start, end };
    if (end === old) return [];
    memory.space.unmap(end, old);
    memory.space.map({ name: 'heap', start, length: end - start }, { prot: 'rw' });
    this.top = Math.max(this.top, end);
    return [`brk heap ${pagesOf(end - start)}${old === start ? ` at=${hex(start)}` : ''}`];
  }
}
