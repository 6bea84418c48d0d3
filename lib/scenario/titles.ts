// What to call a machine that is shown beside another.
import type { SettingName, Settings } from './settings.ts';

/** A machine's settings, and each of them in words. With these the page needs no table of settings. */
export interface Labelled {
  readonly settings: Settings;
  readonly labels: Readonly<Record<SettingName, string>>;
}

/** A design's plain title, and the year by which two designs are put in order. */
type Known = Readonly<Record<string, readonly [title: string, year?: number]>>;

/** The first setting here in which two machines differ says most about them. */
const DESIGNS: Partial<Record<SettingName, Known>> = {
  rmap: {
    none: ['No reverse map (Linux 2.4)', 2001],
    pte_chain: ['A list of PTEs for each frame (Linux 2.6.0)', 2003],
    anonmm: ['A ring of related processes (anonmm, 2004)', 2004],
    anon_vma: ['One anon_vma for a family (Linux 2.6.7)', 2004.5],
    anon_vma_chain: ['An anon_vma for each child (since Linux 2.6.34)', 2010],
  },
  file_rmap: {
    list: ["A list of a file's VMAs (Linux 2.6.0)", 2003],
    prio_tree: ["A priority tree of a file's VMAs (Linux 2.6.7)", 2004],
    interval_tree: ["An interval tree of a file's VMAs (since Linux 3.7)", 2012],
  },
  unmapped_area: {
    linear: ['A linear search (until Linux 3.7)', 2005],
    gap_tree: ['A tree of gaps (Linux 3.8)', 2012],
  },
  anon_vma_lock: {
    own: ['A lock for each anon_vma (Linux 2.6.34)', 2010],
    root: ["The root's spinlock (Linux 2.6.36)", 2010.5],
    root_rwsem: ["The root's semaphore (since Linux 3.8)", 2012],
  },
  reclaim: {
    '2.6.31': ['Reclaim in 2009 (Linux 2.6.31)', 2009],
    '6.1': ['Reclaim today (Linux 6.1)', 2022],
  },
  overcommit: {
    heuristic: ['overcommit heuristic (the default)', 1],
    always: ['overcommit always', 2],
    never: ['overcommit never', 3],
  },
  disk: { hdd: ['A hard disk', 1], ssd: ['An SSD', 2], instant: ['A disk that takes no time', 3] },
  exec_protect: {
    off: ['Program code is not protected (Linux 2.6.30)', 2009],
    on: ['Program code is protected (Linux 2.6.31)', 2009.5],
  },
  era: {
    2004: ['The rules of 2004', 2004],
    '2.6.34-rc1': ['Linux 2.6.34-rc1', 2010],
    '2.6.34': ['Linux 2.6.34', 2010.4],
    '6.1': ['Linux 6.1', 2022],
  },
  arch: {
    'x86-64': ['64-bit x86'],
    i386: ['32-bit x86'],
    'i386-pae': ['32-bit x86 with PAE'],
    armv7: ['32-bit ARM'],
    arm64: ['64-bit ARM'],
    mips32: ['32-bit MIPS'],
    riscv64: ['64-bit RISC-V'],
  },
  layout: { topdown: ['mmap works downwards'], bottomup: ['mmap works upwards'] },
};

/** These follow from `rmap` unless they are given, so beside it they are no news. */
const IMPLIED: readonly SettingName[] = ['era', 'anon_vma_lock'];

function differences(own: Settings, other: Settings): SettingName[] {
  const names = new Set(Object.keys({ ...DESIGNS, ...own }) as SettingName[]);
  const differing = [...names].filter((name) => own[name] !== other[name]);
  return differing.includes('rmap') ? differing.filter((it) => !IMPLIED.includes(it)) : differing;
}

export function titleBeside({ settings, labels }: Labelled, other: Settings): string {
  const titles = differences(settings, other).map(
    (name) => DESIGNS[name]?.[settings[name]]?.[0] ?? labels[name],
  );
  return titles.join('; ') || 'The same settings';
}

export function isOlder(own: Settings, other: Settings): boolean {
  const [name] = differences(own, other);
  const yearOf = (settings: Settings): number =>
    (name && DESIGNS[name]?.[settings[name]]?.[1]) ?? 0;
  return yearOf(own) < yearOf(other);
}
