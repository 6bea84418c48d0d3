// The shape of a teaching machine, and of any TLB: its defaults, and what would make it impossible.
import { count, fail, number, type Place } from '../text/index.ts';
import { formatSize } from './values.ts';

export const TEACHING_MACHINES = ['teaching', 'segments'] as const;

const PAGING = ['page_size', 'entry_size', 'table_levels', 'table_bits'] as const;
const TLB = ['tlb_sets', 'tlb_ways'] as const;
const NAMES = ['ram', 'address_bits', 'segment_bits', ...PAGING, ...TLB] as const;

type Name = (typeof NAMES)[number];
export type Geometry = Readonly<Record<Name, number>>;
type Asked = Readonly<Record<Name | 'arch', string | number>>;
type Given = ReadonlyMap<string, { readonly place?: Place | undefined }>;
/** Blames the first of those settings that the scenario gives. */
type Refuse = (names: readonly Name[], message: string) => never;

const [MAX_INDEX_BITS, MAX_FRAMES, USUAL_FRAMES, MAX_TLB] = [20, 2 ** 20, 4096, 4096];
/** Offsets in a segment must be exact as plain numbers. */
const MAX_SEGMENTED_BITS = 48;

export const isTeaching = ({ arch }: Pick<Asked, 'arch'>): boolean =>
  TEACHING_MACHINES.some((it) => it === arch);

export const geometryOf = (settings: Asked): Geometry =>
  Object.fromEntries(NAMES.map((name) => [name, Number(settings[name])])) as Geometry;

const isPowerOfTwo = (value: number): boolean => Number.isInteger(Math.log2(value));

/** The valid bit takes one bit of an entry. */
const framesNamed = ({ entry_size }: Geometry): number => 2 ** (8 * entry_size - 1);

export const hasReadOnlyBit = (geometry: Geometry): boolean =>
  geometry.ram / geometry.page_size <= framesNamed(geometry) / 2;

function checkTlb({ tlb_sets, tlb_ways }: Geometry, refuse: Refuse): void {
  if (!isPowerOfTwo(tlb_sets))
    refuse(
      ['tlb_sets'],
      `some bits of the page number choose the set, so tlb_sets must be a power of two, not ${tlb_sets}`,
    );
  if (tlb_sets * tlb_ways > MAX_TLB)
    refuse(
      ['tlb_ways'],
      `a TLB is limited to ${number(MAX_TLB)} entries, and this has ${tlb_sets} × ${tlb_ways}`,
    );
}

function checkFields(geometry: Geometry, refuse: Refuse): void {
  const { address_bits, page_size, entry_size, table_levels, table_bits } = geometry;
  const pageBits = address_bits - Math.log2(page_size);
  const lower = table_bits || Math.log2(page_size / entry_size);
  const top = pageBits - (table_levels - 1) * lower;
  if (pageBits < 1)
    refuse(
      ['page_size', 'address_bits'],
      `pages of ${formatSize(page_size)} bytes need an offset of ${Math.log2(page_size)} bits, which leaves no page number in an address of ${address_bits}`.replace(
        /([KMG]) bytes/,
        '$1',
      ),
    );
  if (table_levels > 1 && !(Number.isInteger(lower) && lower >= 1))
    refuse(
      ['entry_size', 'page_size'],
      `a lower table fills a page, which must then hold 2, 4, 8 or more entries, and not ${page_size}/${entry_size}; or give table_bits`,
    );
  if (top < 1)
    refuse(
      ['table_levels'],
      `the page number has ${count(pageBits, 'bit')}, and ${count(table_levels - 1, 'lower level')} of ${count(lower, 'bit')} would leave none for the top table; use fewer levels`,
    );
  if (top > MAX_INDEX_BITS || (table_levels > 1 && lower > MAX_INDEX_BITS))
    refuse(
      ['table_levels', 'address_bits'],
      top > MAX_INDEX_BITS
        ? `the top table would have 2^${top} entries, and the limit is 2^${MAX_INDEX_BITS}; use more levels or larger pages`
        : `each lower table would have 2^${lower} entries, and the limit is 2^${MAX_INDEX_BITS}; give table_bits`,
    );
  if (geometry.tlb_sets > 2 ** pageBits)
    refuse(
      ['tlb_sets'],
      `there are only ${count(2 ** pageBits, 'page')}, so ${geometry.tlb_sets} sets are too many`,
    );
}

function checkRam(geometry: Geometry, refuse: Refuse): void {
  const { ram, page_size, entry_size } = geometry;
  const frames = ram / page_size;
  if (!Number.isInteger(frames) || frames < 1)
    refuse(
      ['ram'],
      `ram must be a whole number of frames of ${formatSize(page_size)}, and at least one`,
    );
  if (frames > framesNamed(geometry))
    refuse(
      ['ram'],
      `ram has ${count(frames, 'frame')}, but an entry of ${count(entry_size, 'byte')} has a valid bit and room to name only ${number(framesNamed(geometry))}`,
    );
  if (frames > MAX_FRAMES)
    refuse(
      ['ram'],
      `a teaching machine is limited to ${number(MAX_FRAMES)} frames, and this has ${number(frames)}`,
    );
}

function paged(asked: Geometry, given: Given, refuse: Refuse): Geometry {
  const { page_size } = asked;
  if (!isPowerOfTwo(page_size))
    refuse(
      ['page_size'],
      `an offset is a whole number of bits, so page_size must be a power of two, not ${page_size}`,
    );
  const sized = {
    ...asked,
    entry_size: asked.entry_size || 4,
    table_levels: asked.table_levels || 1,
    tlb_sets: given.has('tlb_sets') ? asked.tlb_sets : 1,
    tlb_ways: TLB.some((it) => given.has(it)) ? asked.tlb_ways : 0,
  };
  const usual = page_size * Math.min(USUAL_FRAMES, framesNamed(sized));
  const geometry = { ...sized, ram: given.has('ram') ? asked.ram : usual };
  checkFields(geometry, refuse);
  checkRam(geometry, refuse);
  return geometry;
}

function segmented(asked: Geometry, given: Given, refuse: Refuse): Geometry {
  const { address_bits, segment_bits } = asked;
  if (address_bits > MAX_SEGMENTED_BITS)
    refuse(['address_bits'], `with segments, an address is limited to ${MAX_SEGMENTED_BITS} bits`);
  if (segment_bits >= address_bits)
    refuse(
      ['segment_bits'],
      `${count(segment_bits, 'bit')} for the segment would leave no offset in an address of ${address_bits}`,
    );
  const ram = given.has('ram') ? asked.ram : 4 * 2 ** address_bits;
  return { ...asked, ram, tlb_sets: 1, tlb_ways: 0 };
}

/** The values in force. Throws at a setting that is impossible, or that this machine does not have. */
export function resolveGeometry(settings: Asked, given: Given): Geometry {
  const asked = geometryOf(settings);
  const refuse: Refuse = (names, message) =>
    fail([...names, 'arch'].map((it) => given.get(it)?.place).find(Boolean), message);
  const foreign: Record<string, readonly Name[]> = {
    teaching: ['segment_bits'],
    segments: [...PAGING, ...TLB],
  };
  for (const name of foreign[settings.arch] ?? ['address_bits', 'segment_bits', ...PAGING])
    if (given.has(name) && asked[name] !== (name === 'page_size' ? 4096 : 0))
      refuse(
        [name],
        `${name} needs "set arch ${name === 'segment_bits' ? 'segments' : 'teaching'}", and this machine is ${settings.arch}`,
      );
  checkTlb(
    settings.arch === 'teaching' && !given.has('tlb_sets') ? { ...asked, tlb_sets: 1 } : asked,
    refuse,
  );
  if (!isTeaching(settings))
    return asked.tlb_ways > 0
      ? asked
      : refuse(['tlb_ways'], 'only a teaching machine can do without a TLB');
  const wide = { ...asked, address_bits: asked.address_bits || 16 };
  return (settings.arch === 'teaching' ? paged : segmented)(wide, given, refuse);
}
