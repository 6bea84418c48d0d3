// Tells the files that can be imported apart, by lines that only they have.

export const MAX_BYTES = 64 * 2 ** 20;
export const TOO_LONG = 'a file to import is limited to 64 MiB';

/** Every scenario that is made here starts so. */
export const HEADING = '# Imported from';
export const isImported = (scenario = ''): boolean => scenario.includes(HEADING);

export const NO_MAPPING =
  'this log of strace has no call that maps memory; trace with -f -e trace=%memory,%process,%file, and not with -ff, which gives each child a file of its own';

const SIGNS = {
  strace: /\b(?:mmap2?\((?:NULL|0x)|(?:munmap|mprotect|mremap)\(0x|brk\((?:NULL|0)|execve\(")/,
  oom: /invoked oom-killer|Killed process \d+ \(/,
  maps: /^[ \t]*[\da-f]{4,16}-[\da-f]{4,16}\s+[r-][w-][x-][ps]\s/m,
  meminfo: /^[ \t]*MemTotal:\s+\d/m,
};

export type Kind = keyof typeof SIGNS;

/** The one whose sign comes first, since a log may hold the text of another as a program's output. */
export function kindOf(text: string): Kind | undefined {
  const found = Object.entries(SIGNS).map(([kind, sign]) => [kind, text.search(sign)] as const);
  return found.filter(([, at]) => at >= 0).sort((a, b) => a[1] - b[1])[0]?.[0] as Kind | undefined;
}

/** What to say of a text that is of no kind. */
export function whyUnknown(text: string): string {
  if (!text.trim()) return 'this file is empty';
  if (/^% time +seconds /m.test(text))
    return 'this is the summary of strace -c, which counts the calls but has no addresses; trace with -f -o FILE, and without -c';
  if (/\w\(.{0,400}\) += (?:-?\d|\?)/.test(text.slice(0, 100_000))) return NO_MAPPING;
  return 'this is not the output of strace with calls that map memory, nor /proc/PID/maps, smaps or /proc/meminfo, nor an OOM report';
}
