// The settings: what each may be, and how the core is told.

import type { MachineView } from '../../wasm/index.ts';
import {
  ALLOCATOR,
  ANON_VMA_LOCK,
  CORE_SETTINGS,
  COST_NAMES,
  DESIGNS,
  DISK_KIND,
  ERA_ID,
  LAYOUT,
  OVERCOMMIT,
  THP,
} from '../../wasm/index.ts';
import { fail, listOf, type Place } from '../text/index.ts';
import type { Scope } from './arithmetic.ts';
import { isTeaching, resolveGeometry, TEACHING_MACHINES } from './geometry.ts';
import { COUNT, formatSize, type NumberKind, parseChoice, parseQuantity, SIZE } from './values.ts';
import type { Word } from './words.ts';

export type SettingValue = string | number;

interface Setting {
  readonly about: string;
  readonly initial: SettingValue;
  readonly takes: readonly string[] | NumberKind;
  /** The only numbers that make sense. */
  readonly only?: readonly number[];
  /** The core's enum for the choices. */
  readonly codes?: Readonly<Record<string, number>>;
}

const MIB = 2 ** 20;
const MEMORY: NumberKind = { ...SIZE, example: '64M', highest: 2n ** 36n };
const SMALL: NumberKind = { ...COUNT, highest: 2n ** 31n - 1n };

const upTo = (highest: bigint, lowest = 0n): NumberKind => ({ ...COUNT, lowest, highest });

function choice(about: string, takes: readonly string[], codes: Setting['codes']): Setting {
  return { about, takes, initial: takes[0] ?? '', codes };
}

function codeName(value: SettingValue): string {
  return String(value).replace(/\W/g, '_');
}

/** A choice that the core knows by its place in the list. */
function numbered(about: string, takes: readonly string[]): Setting {
  return choice(about, takes, Object.fromEntries(takes.map((it, code) => [codeName(it), code])));
}

const OFF_ON = { off: 0, on: 1 };
const toggle = (about: string): Setting => choice(about, ['on', 'off'], OFF_ON);

export const SETTINGS = {
  arch: numbered('The processor', [...Object.keys(DESIGNS.arch), ...TEACHING_MACHINES]),
  ram: { about: 'Physical memory', initial: 64 * MIB, takes: MEMORY },
  swap: { about: 'Swap space', initial: 256 * MIB, takes: MEMORY },
  cpus: { about: 'CPUs', initial: 1, takes: { ...COUNT, lowest: 1n, highest: 64n } },
  seed: { about: 'The seed of random numbers', initial: 1, takes: SMALL },
  reserved: { about: 'RAM that the kernel keeps for itself', initial: 0, takes: MEMORY },
  rmap: numbered('The reverse map', Object.keys(DESIGNS.rmap)),
  era: choice('The kernel whose rules apply', ['6.1', '2.6.34', '2.6.34-rc1', '2004'], ERA_ID),
  file_rmap: numbered('The reverse map of files', Object.keys(DESIGNS.file_rmap)),
  anon_vma_lock: choice("An anon_vma's lock", ['root_rwsem', 'root', 'own'], ANON_VMA_LOCK),
  anon_vma_reuse: toggle('A child may take over an abandoned anon_vma'),
  rmap_early_exit: toggle('A walk stops once it has found every mapper'),
  cache_line: { about: 'Bytes in a cache line', initial: 128, takes: SMALL, only: [128, 64, 32] },
  highpte: choice('Page tables may be in high memory', ['off', 'on'], OFF_ON),
  low_memory: {
    about: 'RAM that an i386 kernel keeps mapped',
    initial: 896 * MIB,
    takes: { ...MEMORY, highest: BigInt(896 * MIB) },
  },
  unmapped_area: numbered('The search for free addresses', Object.keys(DESIGNS.unmapped_area)),
  layout: choice('Which way mmap works', ['topdown', 'bottomup'], LAYOUT),
  cache_colour: {
    about: 'Alignment of shared mappings',
    initial: 0,
    takes: { ...MEMORY, example: '16K', highest: 2n ** 30n },
  },
  max_map_count: { about: 'The limit on VMAs in a process', initial: 65530, takes: SMALL },
  owner_check: toggle("MAP_NOZERO, which Linux never took, reuses only the same uid's frames"),
  xuid_check: toggle('With that proposal, ptrace is refused between setuid and exec'),
  suid_dumpable: choice('A process may still be traced after setuid', ['off', 'on'], OFF_ON),
  pte_recheck: toggle('A fault looks at its PTE again, under the lock, before it maps a new page'),
  reclaim_flush: toggle('Reclaim flushes the TLBs when it unmaps a page'),
  walk_trylock: toggle("A pte_chain walk only tries for a page table's lock, and never waits"),
  overcommit: choice(
    'How much memory the kernel will promise',
    ['heuristic', 'always', 'never'],
    OVERCOMMIT,
  ),
  overcommit_ratio: {
    about: 'The percentage of RAM that "overcommit never" will promise, besides swap',
    initial: 50,
    takes: { ...COUNT, highest: 1000n },
  },
  reclaim: numbered('Whose reclaim and OOM killer', Object.keys(DESIGNS.reclaim)),
  disk: choice('How fast the disk is', ['hdd', 'ssd', 'instant'], DISK_KIND),
  exec_protect: toggle('Reclaim keeps running code on the active list'),
  use_once_first: toggle('Reclaim leaves the active file list alone while it is the shorter'),
  swappiness: {
    about: 'How readily reclaim swaps',
    initial: 60,
    takes: { ...COUNT, highest: 200n },
  },
  readahead: {
    about: 'The largest readahead window',
    initial: 0,
    takes: { ...MEMORY, example: '128K', highest: 2n ** 26n },
  },
  min_free_kbytes: {
    about: 'The min watermark, in KiB; 0 works it out from RAM',
    initial: 0,
    takes: SMALL,
  },
  nr_requests: {
    about: 'Pages queued for the disk before reclaim must wait; 0 is no limit',
    initial: 128,
    takes: { ...SMALL, lowest: 0n, highest: 1_000_000n },
  },
  swap_cluster_max: {
    about: 'Pages in one batch of reclaim',
    initial: 32,
    takes: { ...COUNT, lowest: 1n, highest: 1024n },
  },
  allocator: numbered('How free frames are kept', Object.keys(ALLOCATOR)),
  thp: numbered('Transparent huge pages', Object.keys(THP)),
  stack_limit: { about: 'The most that a stack may grow to', initial: 8 * MIB, takes: MEMORY },
  stack_guard_gap: {
    about: 'The room that is kept free below a stack',
    initial: MIB,
    takes: MEMORY,
  },
  fault_around: {
    about: "The window of a file's cached pages that one read fault maps",
    initial: 0,
    takes: { ...MEMORY, example: '64K', highest: 2n ** 21n },
  },
  residency: numbered('What the scenario tells of the pages in RAM', [
    'known',
    'rss_only',
    'unknown',
  ]),
  tlb_sets: { about: 'Sets in the TLB', initial: 64, takes: upTo(4096n, 1n) },
  tlb_ways: { about: 'Entries in each set of the TLB', initial: 1, takes: upTo(4096n) },
  address_bits: {
    about: "A teaching machine's virtual address, in bits",
    initial: 0,
    takes: upTo(60n),
  },
  page_size: {
    about: 'Its page, in bytes',
    initial: 4096,
    takes: { ...MEMORY, example: '64 or 4K', lowest: 2n, highest: 2n ** 30n },
  },
  entry_size: { about: 'Its page-table entry, in bytes', initial: 0, takes: upTo(8n) },
  table_levels: { about: 'Its levels of page table', initial: 0, takes: upTo(5n) },
  table_bits: {
    about: 'The bits of index into each lower table; 0 makes one fill a page',
    initial: 0,
    takes: upTo(20n),
  },
  segment_bits: {
    about: 'With "arch segments": the top bits, which choose a segment',
    initial: 0,
    takes: upTo(4n),
  },
  vary_cost: numbered('One cost to scale', ['none', ...COST_NAMES]),
  vary_percent: {
    about: "That cost, as a percentage of the table's",
    initial: 100,
    takes: { ...COUNT, lowest: 10n, highest: 1000n },
  },
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;
/** Sizes are in bytes. */
export type Settings = Record<SettingName, SettingValue>;

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

export interface Assignment {
  readonly name: SettingName;
  readonly value: SettingValue;
  readonly place?: Place | undefined;
}

export function formatSetting(name: SettingName, value: SettingValue): string {
  const { takes }: Setting = SETTINGS[name];
  return 'sized' in takes ? formatSize(Number(value)) : String(value);
}

export function labelsOf(settings: Settings): Record<SettingName, string> {
  const label = (name: SettingName): string =>
    `${SETTINGS[name].about}: ${formatSetting(name, settings[name])}`;
  return Object.fromEntries(SETTING_NAMES.map((name) => [name, label(name)])) as Record<
    SettingName,
    string
  >;
}

/** A setting's values, as they are written. Empty if any number will do. */
export function choicesOf(name: SettingName): string[] {
  const { takes, only = [] }: Setting = SETTINGS[name];
  return 'noun' in takes ? only.map(String) : [...takes];
}

const isWindow = (bytes: bigint): boolean =>
  bytes === 0n || (bytes >= 4096n && (bytes & (bytes - 1n)) === 0n);

export function parseAssignment(key: Word, word: Word, scope: Scope): Assignment {
  const name = parseChoice(key, SETTING_NAMES, 'a setting');
  const { takes, only }: Setting = SETTINGS[name];
  if (!('noun' in takes)) {
    return { name, value: parseChoice(word, takes, `a value for ${name}`), place: word };
  }
  const value = parseQuantity(word, takes, scope);
  if (typeof value !== 'bigint') fail(word, 'a setting cannot be random');
  if (only && !only.includes(Number(value))) {
    fail(word, `expected ${listOf(only.map(String))} for ${name}, not ${value}`);
  }
  if ((name === 'cache_colour' || name === 'fault_around') && !isWindow(value)) {
    fail(word, `${name} must be 0, or a power of two from 4K up, such as 16K`);
  }
  if (name === 'stack_guard_gap' && value % 4096n) fail(word, `${name} must be whole pages`);
  return { name, value: Number(value), place: word };
}

type Ceilings = Readonly<Record<string, number>>;

/** Refuses more RAM or swap than a chosen design has the bits to reach. */
function checkCeilings(settings: Settings, given: ReadonlyMap<SettingName, Assignment>): void {
  for (const [kind, designs] of Object.entries<Record<string, Ceilings>>(DESIGNS)) {
    const design = settings[kind as SettingName];
    const who = kind === 'arch' ? design : `${kind} ${design}`;
    for (const name of ['ram', 'swap'] as const) {
      const ceiling = designs[design]?.[name] ?? Number.POSITIVE_INFINITY;
      if (Number(settings[name]) > ceiling)
        fail(given.get(name)?.place, `${who} can have at most ${formatSize(ceiling)} of ${name}`);
    }
  }
}

function checkPhysical(settings: Settings, given: ReadonlyMap<SettingName, Assignment>): void {
  if (isTeaching(settings) && settings.allocator === 'buddy')
    fail(given.get('allocator')?.place, 'a teaching machine has no kernel, and so no allocator');
  const needs = { arch: ['x86-64', 'arm64'], rmap: ['anon_vma_chain'], era: ['6.1', UNSET] };
  for (const [name, values] of settings.thp === 'never' ? [] : Object.entries(needs)) {
    const value = settings[name as SettingName];
    if (!values.includes(value as string))
      fail(
        given.get('thp')?.place,
        `huge pages need ${name} ${listOf(values.filter((it) => it !== UNSET).map(String))}, and this machine has ${value}`,
      );
  }
}

/** Unless these are given, the core picks what suits the other settings. */
const LEFT_TO_CORE: readonly SettingName[] = ['era', 'anon_vma_lock'];
const UNSET = -1;

/** Later assignments win. */
export function resolveSettings(assignments: readonly Assignment[]): Settings {
  const given = new Map(assignments.map((it) => [it.name, it]));
  const entries = SETTING_NAMES.map((name) => [
    name,
    given.get(name)?.value ?? (LEFT_TO_CORE.includes(name) ? UNSET : SETTINGS[name].initial),
  ]);
  const asked = Object.fromEntries(entries) as Settings;
  const settings = { ...asked, ...resolveGeometry(asked, given) };
  checkPhysical(settings, given);
  if (isTeaching(settings)) return settings;
  if (Number(settings.ram) - Number(settings.reserved) < 2 * 4096) {
    const { place } = given.get('reserved') ?? given.get('ram') ?? {};
    fail(place, 'ram must be at least 8K more than reserved');
  }
  if (Number(settings.min_free_kbytes) * 2048 > Number(settings.ram) - Number(settings.reserved)) {
    fail(given.get('min_free_kbytes')?.place, 'min_free_kbytes can be at most half of RAM');
  }
  if (Number(settings.swappiness) > 100 && settings.reclaim !== '6.1') {
    fail(
      given.get('swappiness')?.place,
      'swappiness cannot be more than 100, or with "set reclaim 6.1", 200',
    );
  }
  checkCeilings(settings, given);
  return settings.thp === 'never' ? settings : { ...settings, allocator: 'buddy' };
}

/** The words of the core's `struct settings`. */
export function coreSettings(settings: Settings): bigint[] {
  return CORE_SETTINGS.map((name) => {
    const { codes }: Setting = SETTINGS[name];
    return BigInt(codes?.[codeName(settings[name])] ?? settings[name]);
  });
}

/** Those that were asked for, with what the core has picked for the rest. */
export function settingsInForce(asked: Settings, machine: MachineView): Settings {
  const words = machine.settings();
  const picked = LEFT_TO_CORE.map((name) => {
    const { codes }: Setting = SETTINGS[name];
    return [name, choicesOf(name).find((it) => codes?.[codeName(it)] === words.get(name))];
  });
  return { ...asked, ...Object.fromEntries(picked) };
}

export const cacheColours = ({ cache_colour }: Settings): number =>
  Math.max(1, Number(cache_colour) / 4096);
