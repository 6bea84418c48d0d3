// A real process's VMAs and pages, in the terms of the simulator's report.
import { hex } from '../lib/text/index.ts';
import { HUGE_PAGES } from './arch.ts';
import { UnclearRun } from './errors.ts';
import type { Kernel } from './kernel.ts';
import { type Mapping, readEntries } from './page-tables.ts';
import type { PageFacts, Puppet } from './puppet.ts';
import { ENTRIES_END, type ObservedProcess, type Page } from './recording.ts';

const KPF_ANON = 1n << 12n;
const KPF_COMPOUND_TAIL = 1n << 16n;
const KPF_ZERO_PAGE = 1n << 24n;

const mappingOf = ({ address, frame }: PageFacts): Mapping => ({ address: Number(address), frame });

function pageOf({ present, flags, frame, mapcount }: PageFacts, kernel?: Kernel): Page {
  if (!present) return { state: 'swap' };
  if (flags & KPF_ZERO_PAGE) return { state: 'zero' };
  if (!(flags & KPF_ANON)) return { state: 'file', frame, mapcount };
  const head = flags & KPF_COMPOUND_TAIL ? frame - (frame % HUGE_PAGES) : frame;
  return { state: 'anon', frame, mapcount, anon_vma: kernel?.pageAnonVma(head) };
}

/** `files` gives the scenario's name for each path in the guest. */
export async function observe(
  puppet: Puppet,
  files: ReadonlyMap<string, string>,
  kernel?: Kernel,
): Promise<ObservedProcess> {
  const { result: address } = await puppet.order('beacon');
  const [beacon] = await puppet.pages(address, address + 1n);
  if (!beacon?.present) throw new UnclearRun("a process's beacon page is not in memory");
  const areas = await puppet.areas();
  const pages: PageFacts[] = [];
  for (const { start, end } of areas) pages.push(...(await puppet.pages(start, end)));

  const low = pages.filter((page) => page.present && page.address < ENTRIES_END);
  const entries = readEntries(puppet.machine, mappingOf(beacon), low.map(mappingOf));
  const links = kernel?.anonLinks(puppet.pid);
  return {
    ...(await puppet.sizes()),
    vmas: areas.map(({ start, end, perms, offset, path }) => ({
      start: hex(start),
      end: hex(end),
      perms,
      ...(files.has(path) && { file: files.get(path), offset }),
      ...links?.get(start),
    })),
    pages: Object.fromEntries(
      pages.map((it) => [
        hex(it.address),
        { ...pageOf(it, kernel), ...entries.get(Number(it.address)) },
      ]),
    ),
  };
}
