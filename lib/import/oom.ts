// The reports that the OOM killer leaves in the kernel's log. Lines may start with any time or tag.
import { sum } from 'd3-array';
import type { MachineView } from '../../wasm/index.ts';
import { bytes, fail, number, quote } from '../text/index.ts';
import type { Notes, Reason } from './notes.ts';
import { partsOf, type Ram } from './ram.ts';

/** A row of the report's table. Sizes are in bytes. */
export interface Suspect {
  readonly pid: number;
  readonly name: string;
  readonly rss: number;
  readonly swapped: number;
  readonly tables: number;
  readonly adjustment: number;
  /** The score, as so many bytes. There is none for one that may not be killed. */
  readonly score: number | undefined;
}

export interface OomReport {
  readonly line: number;
  /** Whose request for memory could not be met. */
  readonly asker: string | undefined;
  readonly victim: { readonly pid: number; readonly name: string };
  /** Whose limit was reached, if not the machine's. */
  readonly cgroup: string | undefined;
  readonly ram: Ram | undefined;
  /** The highest score first. */
  readonly suspects: readonly Suspect[];
}

const KILLED = /Killed process (\d+) \((.*)\),? (?:UID \d+, )?total-vm:(\d+)kB/;
const NEVER_KILL = -1000;
const OUTSIDE: Reason = ['line outside any report', 'lines outside any report'];
const DETAIL: Reason = [
  'line of detail, such as the call trace',
  'lines of detail, such as the call trace',
];

/** One report's lines. It notes which of them are read. */
class Text {
  readonly used = new Set<number>();
  readonly lines: readonly string[];

  constructor(lines: readonly string[]) {
    this.lines = lines;
  }

  find(pattern: RegExp): (string | undefined)[] {
    const at = this.lines.findIndex((it) => pattern.test(it));
    this.used.add(at);
    return pattern.exec(this.lines[at] ?? '')?.slice(1) ?? [];
  }

  number(source: string): number | undefined {
    const [digits] = this.find(new RegExp(source));
    return digits === undefined ? undefined : Number(digits);
  }
}

function machineRam(text: Text, page: number): Ram | undefined {
  const pages = (...keys: string[]): number =>
    page * sum(keys, (it) => text.number(`\\b${it}:(\\d+)(?![\\dk])`));
  const [frames, reserved = 0] = [
    text.number('(\\d+) pages RAM'),
    text.number('(\\d+) pages reserved'),
  ];
  if (!frames) return undefined;
  const total = (frames - reserved) * page;
  const [swap, free = 0] = [
    text.number('Total swap += (\\d+)kB'),
    text.number('Free swap += (\\d+)kB'),
  ];
  const parts = partsOf(total, {
    free: pages('free', 'free_pcp'),
    anon: pages('active_anon', 'inactive_anon', 'isolated_anon'),
    shmem: pages('shmem'),
    file: pages('active_file', 'inactive_file', 'isolated_file'),
    dirty: pages('dirty', 'writeback'),
    slab: pages('slab_reclaimable'),
    kernel: pages('slab_unreclaimable'),
    tables: pages('pagetables'),
    locked: pages('unevictable'),
    hugetlb: sum(text.lines, (it) => {
      const [, many = 0, kib = 0] = /hugepages_total=(\d+).*hugepages_size=(\d+)kB/.exec(it) ?? [];
      return 1024 * Number(many) * Number(kib);
    }),
  });
  return {
    total,
    parts,
    swap: swap === undefined ? undefined : { total: 1024 * swap, free: 1024 * free },
  };
}

/** Newer kernels write `anon 4096` on a line of its own, and older ones `rss:4KB` among the rest. */
function cgroupRam(text: Text): Ram | undefined {
  const [used, limit] = text
    .find(/\bmemory: usage (\d+)kB, limit (\d+)kB/)
    .map((it) => 1024 * Number(it));
  if (used === undefined || !limit) return undefined;
  const size = (...keys: string[]): number =>
    sum(
      keys,
      (it) => text.number(`\\b${it} (\\d+)\\s*$`) ?? 1024 * (text.number(`\\b${it}:(\\d+)KB`) ?? 0),
    );
  const parts = partsOf(limit, {
    free: limit - used,
    anon: size('active_anon', 'inactive_anon'),
    shmem: size('shmem'),
    file: size('active_file', 'inactive_file'),
    dirty: size('file_dirty', 'file_writeback'),
    slab: size('slab_reclaimable'),
    kernel: size('slab_unreclaimable', 'kernel_stack', 'sock'),
    tables: size('pagetables'),
    locked: size('unevictable'),
  });
  return { total: limit, parts };
}

type Row = Readonly<Record<string, number>> & { readonly pid: number };

/** The table's columns differ from kernel to kernel, so they go by its header. */
function rowsOf(text: Text, firstLine: number, notes: Notes): [Row, name: string][] {
  const [header] = text.find(/\[\s*pid\s*\]\s+(uid .*) name/);
  const heads = header?.trim().split(/\s+/) ?? [];
  return text.lines.flatMap((line, at): [Row, string][] => {
    const [, pid, rest = ''] = /\[\s*(\d+)\]\s+(\d+\s+\d+\s.*)/.exec(line) ?? [];
    if (!pid || !header) return [];
    const cells = rest.trim().split(/\s+/);
    text.used.add(at);
    if (
      cells.length > heads.length &&
      heads.every((_, column) => /^-?\d{1,15}$/.test(cells[column] ?? ''))
    )
      return [
        [
          {
            ...Object.fromEntries(heads.map((it, column) => [it, Number(cells[column])])),
            pid: Number(pid),
          },
          cells.slice(heads.length).join(' '),
        ],
      ];
    notes.unreadable(
      firstLine + at,
      `${quote(rest.trim())} does not have the table's ${heads.length} numbers and a name`,
    );
    return [];
  });
}

function readReport(text: Text, line: number, notes: Notes, machine: MachineView): OomReport {
  const [pid, name = '', kib] = text.find(KILLED);
  const rows = rowsOf(text, line, notes);
  // The victim's size is given both in kB and in pages, which tells how large a page is.
  const ratio =
    (1024 * Number(kib)) / (rows.find(([it]) => it.pid === Number(pid))?.[0].total_vm ?? 0);
  const page = [16_384, 65_536].find((it) => Math.abs(Math.log2(ratio / it)) < 0.5) ?? 4096;
  const isLimit = text.find(/(Memory cgroup out of memory|CONSTRAINT_MEMCG)/).length > 0;
  const [group = 'a cgroup'] = isLimit
    ? text.find(/(?:Memory cgroup stats for |oom_memcg=)([^:,]+)/)
    : [];
  const ram = isLimit ? cgroupRam(text) : machineRam(text, page);
  const total = Math.floor(((ram?.total ?? 0) + (ram?.swap?.total ?? 0)) / page);
  const suspects = rows.map(([row, called]): Suspect => {
    const {
      rss = 0,
      swapents = 0,
      nr_ptes = 0,
      nr_pmds = 0,
      pgtables_bytes,
      oom_score_adj: adjustment = 0,
    } = row;
    const tables =
      pgtables_bytes === undefined ? nr_ptes + nr_pmds : Math.floor(pgtables_bytes / page);
    const score =
      adjustment === NEVER_KILL
        ? undefined
        : page * machine.score(rss + swapents + tables, adjustment, total);
    return {
      pid: row.pid,
      name: called,
      rss: page * rss,
      swapped: page * swapents,
      tables: page * tables,
      adjustment,
      score,
    };
  });
  const [asker] = text.find(/^(?:.*(?:\]|kernel:))?\s*(.*?) invoked oom-killer/);
  const rank = ({ score = Number.MIN_SAFE_INTEGER }: Suspect): number => score;
  for (const at of text.lines.keys()) if (!text.used.has(at)) notes.pass(DETAIL, line + at);
  return {
    ...{ line, asker, ram, victim: { pid: Number(pid), name } },
    cgroup: isLimit ? group : undefined,
    suspects: suspects.sort((a, b) => rank(b) - rank(a)),
  };
}

/** `machine` is any, since only its rule for scores is asked. */
export function readOomReports(
  lines: readonly string[],
  notes: Notes,
  machine: MachineView,
): OomReport[] {
  const reports: OomReport[] = [];
  let start = 0;
  const skipTo = (at: number): void => {
    for (; start < at; start++) if (lines[start]?.trim()) notes.pass(OUTSIDE, start + 1);
  };
  for (const [at, line] of lines.entries()) {
    if (line.includes('invoked oom-killer')) skipTo(at);
    if (!line.includes('Killed process') || !KILLED.test(line)) continue;
    reports.push(readReport(new Text(lines.slice(start, at + 1)), start + 1, notes, machine));
    start = at + 1;
  }
  skipTo(lines.length);
  return reports.length > 0
    ? reports
    : fail(undefined, 'this report is cut off; give it up to the line that says "Killed process"');
}

export function whyChosen({ asker, victim, cgroup, ram, suspects }: OomReport): string[] {
  const [first, chosen] = [suspects[0], suspects.find(({ pid }) => pid === victim.pid)];
  const held = ({ rss, swapped, tables }: Suspect): number => rss + swapped + tables;
  const largest = suspects.reduce(
    (most, it) => (held(it) > held(most) ? it : most),
    first as Suspect,
  );
  const short = cgroup
    ? `${cgroup} was at its limit${ram ? ` of ${bytes(ram.total)}` : ''}, whatever the machine had free`
    : 'reclaim could free no frame';
  const opening = `${asker ? `${asker} needed a page` : 'A page was needed'}, but ${short}. So the kernel killed ${victim.name} (pid ${victim.pid}).`;
  if (!chosen || !first)
    return [
      opening,
      'The report has no table of processes with this one in it, so it does not show why.',
    ];
  const adjusted = (it: Suspect): string => `its oom_score_adj is ${number(it.adjustment)}`;
  const reason =
    (chosen.score ?? 0) < (first.score ?? 0)
      ? `By the rule of Linux 6.1, ${first.name} scores higher. An older kernel favours root, or kills a child in place of its parent; or the figures changed before they were printed.`
      : largest === chosen
        ? `It held the most memory${cgroup ? ' in that cgroup' : ''}, ${bytes(held(chosen))}, so its death frees the most.`
        : `${largest.name} held more, ${bytes(held(largest))} against ${bytes(held(chosen))}, but ${adjusted(largest)}, and for ${chosen.name} it is ${number(chosen.adjustment)}. Each 1 of that adds a thousandth of all memory to the score.`;
  const guessed =
    cgroup && suspects.some(({ adjustment, score }) => adjustment !== 0 && score !== undefined);
  return [
    opening,
    reason,
    ...(guessed
      ? [
          'The report does not say how much swap the cgroup may use, so these scores take it as none.',
        ]
      : []),
  ];
}
