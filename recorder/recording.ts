// The form in which Linux and the simulator are compared: frames and anon_vmas numbered as they
// first appear, and entries without their frame.
import type { CommandResult, PageReport } from '../lib/scenario/index.ts';
import { ARCHS, isArchName, PAGE, PART_MASK } from './arch.ts';

const KB = 1024;

/** The simulator's number for an object, or the object's address in a real kernel. */
type Identity = number | bigint;

export interface Vma<Id = Identity> {
  start: string;
  end: string;
  perms: string;
  file?: string;
  offset?: number;
  anon_vma?: Id | null;
  anon_vma_chain?: Id[];
}

export interface Page extends Omit<PageReport, 'anon_vma'> {
  anon_vma?: Identity;
}

/** In bytes. */
export interface Sizes {
  rss: number;
  pss: number;
  uss: number;
}

export interface ObservedProcess extends Sizes {
  vmas: Vma[];
  pages: Record<string, Page>;
}

export const HUGE_COUNTERS = [
  'thp_fault_alloc',
  'thp_fault_fallback',
  'thp_split_pmd',
  'thp_split_page',
] as const;

export type HugeCounters = Record<(typeof HUGE_COUNTERS)[number], number>;

/** The report of `run --state`, or what was seen of a real kernel. */
export interface Observation {
  results?: CommandResult[];
  processes?: Record<string, ObservedProcess>;
  counters?: HugeCounters | undefined;
}

export interface RecordedPage extends Omit<PageReport, 'pte' | 'hardware_pte'> {
  pte_flags?: string;
  hardware_pte_flags?: string;
}

/** Not every recording has the sizes. */
export interface RecordedProcess extends Partial<Sizes> {
  vmas: Vma<number>[];
  pages: Record<string, RecordedPage>;
}

export interface Recording {
  results: CommandResult[];
  processes: Record<string, RecordedProcess>;
  /** Linux's are there only if huge pages were on. */
  counters?: HugeCounters;
}

/** Entries are known only for the first GiB, which one upper table covers on every architecture. */
export const ENTRIES_END = 2n ** 30n;

/** Only there does the recorder read the kernel's own structures. */
export const hasAnonVmas = (arch: string): boolean => arch === 'x86-64';

function numbering(): (id: Identity) => number {
  const numbers = new Map<Identity, number>();
  return (id) => numbers.get(id) ?? numbers.set(id, numbers.size + 1).size;
}

const hugeCounters = (all: HugeCounters): HugeCounters =>
  Object.fromEntries(HUGE_COUNTERS.map((name) => [name, all[name]])) as HugeCounters;

export function asRecording(
  { results, processes, counters }: Observation,
  arch: string,
): Recording {
  if (!results || !processes) throw new Error('a recording needs a report made with --state');
  if (!isArchName(arch)) throw new Error(`there are no recordings of ${arch}`);
  const [frameNumber, anonVmaNumber] = [numbering(), numbering()];
  const links = hasAnonVmas(arch);
  const { frameMask, ignoredBits } = ARCHS[arch];
  const flags = (entry: string, huge = false): string =>
    `0x${(BigInt(entry) & ~(huge ? frameMask & ~PART_MASK : frameMask) & ~ignoredBits).toString(16)}`;

  function vmasOf(vmas: Vma[]): Vma<number>[] {
    // The numbers in existing recordings depend on this order: every chain, and then the rest.
    const chains = vmas.map((vma) => (links && vma.anon_vma_chain?.map(anonVmaNumber)) || []);
    return vmas.map(({ start, end, perms, file, offset, anon_vma }, index) => ({
      start,
      end,
      perms,
      ...(file !== undefined && { file, offset }),
      ...(links && {
        anon_vma: anon_vma ? anonVmaNumber(anon_vma) : null,
        anon_vma_chain: chains[index],
      }),
    }));
  }

  function pageOf(address: string, page: Page): RecordedPage {
    const { state, frame, mapcount, anon_vma, pte, hardware_pte, huge } = page;
    const low = BigInt(address) < ENTRIES_END;
    return {
      state,
      ...(frame !== undefined && { frame: frameNumber(frame), mapcount }),
      ...(links && anon_vma ? { anon_vma: anonVmaNumber(anon_vma) } : {}),
      ...(low && huge && { huge }),
      ...(low && pte !== undefined && { pte_flags: flags(pte, huge) }),
      ...(low && hardware_pte !== undefined && { hardware_pte_flags: flags(hardware_pte) }),
    };
  }

  function processOf({ rss, pss, uss, vmas, pages }: ObservedProcess): RecordedProcess {
    const inOrder = Object.entries(pages).sort(([a], [b]) => Number(BigInt(a) - BigInt(b)));
    return {
      rss,
      pss,
      uss,
      vmas: vmasOf(vmas),
      pages: Object.fromEntries(inOrder.map(([at, page]) => [at, pageOf(at, page)])),
    };
  }

  const byName = Object.entries(processes).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    results: results.map(({ physical: _, ...result }) => result),
    processes: Object.fromEntries(byName.map(([name, it]) => [name, processOf(it)])),
    ...(counters && { counters: hugeCounters(counters) }),
  };
}

/** Linux rounds each VMA's Pss down to kB, which loses nothing while every share is whole kB. */
function roundedVmas({ vmas, pages }: RecordedProcess): number {
  const uneven = Object.entries(pages)
    .filter(([, { mapcount }]) => mapcount && (PAGE / KB) % mapcount !== 0)
    .map(([at]) => BigInt(at));
  return vmas.filter(({ start, end }) =>
    uneven.some((at) => at >= BigInt(start) && at < BigInt(end)),
  ).length;
}

function withSizesLike(model: RecordedProcess, linux?: RecordedProcess): RecordedProcess {
  if (linux?.pss === undefined) return { vmas: model.vmas, pages: model.pages };
  const lost = (model.pss ?? 0) - linux.pss;
  return lost > 0 && lost <= roundedVmas(linux) * KB ? { ...model, pss: linux.pss } : model;
}

/** The simulator's outcome, with sizes and counters only where Linux's has them, and only as precise. */
export function comparableWith(
  linux: Recording,
  { results, processes, counters }: Recording,
): Recording {
  const entries = Object.entries(processes).map(([name, it]) => [
    name,
    withSizesLike(it, linux.processes[name]),
  ]);
  return {
    results,
    processes: Object.fromEntries(entries),
    ...(linux.counters && counters && { counters }),
  };
}
