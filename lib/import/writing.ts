// The words of a scenario, for what a real process has. A path is only ever in a comment.
import { fail, MAX_TEXT_LENGTH, printable, wrapLines } from '../text/index.ts';
import { HEADING } from './kinds.ts';
import { describeNotes, type Notes } from './notes.ts';

export const PAGE = 4096;
export const MIB = 2 ** 20;
const MOST_LETTERS = 28;
/** Where x86-64's addresses end. arm64 has twice as many. */
export const [X86_64_END, ARM64_END] = [2 ** 47 - PAGE, 2 ** 48];

export const pageUp = (bytes: number): number => Math.ceil(bytes / PAGE) * PAGE;
export const pagesOf = (bytes: number): string => `${pageUp(bytes) / PAGE}p`;
export const comment = (text: string): string => (text ? `  # ${printable(text)}` : '');

/** The last part of a path, in the letters that a name may have. */
export function stemOf(path: string, otherwise: string): string {
  const base =
    path
      .replace(/ \(deleted\)$/, '')
      .split('/')
      .at(-1) ?? '';
  const stem = base
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.-]+/g, '_')
    .replace(/^[_.-]+|_+$/g, '');
  const short = stem.length > MOST_LETTERS ? stem.replace(/\..*/, '') : stem;
  return (/^\d/.test(short) ? `_${short}` : short).slice(0, MOST_LETTERS) || otherwise;
}

/** `libc` for `libc.so.6`. */
export const shortStem = (name: string): string => name.replace(/(?<=.)\.so\b.*/, '');

export class Names {
  readonly #uses = new Map<string, number>();

  /** The name itself at first, and then with 2, 3 and so on. */
  fresh(wanted: string): string {
    for (let name = wanted; ; ) {
      const uses = (this.#uses.get(wanted) ?? 0) + 1;
      if (uses > 1) name = `${wanted}${/\d$/.test(wanted) ? '-' : ''}${uses}`;
      const isFree = uses === 1 || !this.#uses.has(name);
      this.#uses.set(wanted, uses);
      if (!isFree) continue;
      if (uses > 1) this.#uses.set(name, 1);
      return name;
    }
  }
}

export interface MappedFile {
  readonly name: string;
  readonly path: string;
  /** As far as any mapping reaches, since the true size is not known. */
  size: number;
}

export const fileLine = ({ name, path, size }: MappedFile): string =>
  `file ${name} ${pagesOf(size)}${comment(path)}`;

export function rangeOf(
  name: string,
  base: number,
  length: number,
  start: number,
  end: number,
): string {
  if (start === base && end === base + length) return name;
  const [first, last] = [(start - base) / PAGE, (end - base) / PAGE];
  return last === first + 1 ? `${name}[${first}]` : `${name}[${first}:${last}]`;
}

/** What a mapping of a file most likely is, by its rights. */
export const roleOf = (prot: string): string =>
  prot.includes('x') ? 'code' : prot.includes('w') ? 'data' : prot === 'none' ? 'gap' : 'ro';

export interface Machine {
  /** The end of the highest mapping. */
  readonly top: number;
  readonly ram: number;
  readonly vmas: number;
  readonly residency: string;
}

export function settingsFor({ top, ram, vmas, residency }: Machine): string[] {
  if (ram > 2 ** 36) fail(undefined, 'this would need more than the limit of 64 GiB of RAM');
  return [
    ...(top > X86_64_END ? ['set arch arm64'] : []),
    `set ram ${Math.ceil(ram / MIB)}M`,
    'set overcommit always',
    ...(vmas > 60_000 ? [`set max_map_count ${2 * vmas}`] : []),
    `set residency ${residency}`,
  ];
}

export function scenarioOf(
  source: string,
  remarks: readonly string[],
  notes: Notes,
  lines: readonly string[],
): string {
  const passed = describeNotes(notes).map((it) => `  ${it}`);
  const head = [
    ...remarks.flatMap((it) => wrapLines(it, 84)),
    ...(passed.length > 0 ? ['Passed over:', ...passed] : []),
  ];
  const text = [`${HEADING} ${source}`, ...head.map((it) => `# ${it}`), lines.join('\n'), ''].join(
    '\n',
  );
  if (text.length > MAX_TEXT_LENGTH)
    fail(
      undefined,
      'this would make a scenario longer than the limit of 8 MiB; import a part of it',
    );
  return text;
}
