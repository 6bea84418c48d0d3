// The machine at one step, as objects that a lesson can ask about.

import {
  type FrameRecord,
  type LabelRecord,
  LRU_LIST,
  type LruList,
  type MachineView,
  PAGE_SIZE,
  type TaskRecord,
  type VmaRecord,
} from '../../wasm/index.ts';
import type { Settings } from '../scenario/index.ts';
import { fail } from '../text/index.ts';
import { evictedName, frameName, pageName, vmaName } from '../timeline/index.ts';
import type { QueryObject, Value } from './query.ts';

/** Runs to one step and looks at the machine there. */
export type Look = <T>(question: (machine: MachineView) => T) => T;
export type Fields = Record<string, () => Value>;

const MAX_PAGES = 10_000;
const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (it) => `_${it.toLowerCase()}`);

export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

export const queryObject = (what: string, fields: () => Fields): QueryObject => ({
  what,
  fields: once(fields),
});

function valueFor(value: unknown, look: Look): Value {
  if (typeof value === 'bigint') return Number(value);
  if (typeof value !== 'object' || value === null) return value as Value;
  if (Array.isArray(value)) return value.map((it) => valueFor(it, look));
  // An event carries whole records, which are told apart by a field that only they have.
  if ('pgd' in value) return process(value as TaskRecord, look);
  if ('mapcount' in value) return frame(value as FrameRecord, look);
  if ('pgoff' in value && 'id' in value) return vma(value as VmaRecord, look);
  return queryObject('an object', () => fieldsOf(value, look));
}

/** A record's own fields, under the names that the C gives them. */
export function fieldsOf(record: object, look: Look): Fields {
  return Object.fromEntries(
    Object.entries(record).map(([name, value]) => [
      snakeCase(name),
      once(() => valueFor(value, look)),
    ]),
  );
}

function asking(look: Look, questions: Record<string, (machine: MachineView) => unknown>): Fields {
  return Object.fromEntries(
    Object.entries(questions).map(([name, question]) => [
      name,
      once(() => valueFor(look(question), look)),
    ]),
  );
}

function frame(record: FrameRecord, look: Look): QueryObject {
  return queryObject('a frame', () => ({
    ...fieldsOf(record, look),
    ...asking(look, {
      name: (machine) => frameName(machine, record),
      candidates: (machine) => machine.mappers(record.pfn),
    }),
  }));
}

function vma(record: VmaRecord, look: Look): QueryObject {
  return queryObject('a VMA', () => ({
    ...fieldsOf(record, look),
    pages: () => Number((record.end - record.start) / PAGE_SIZE),
    ...asking(look, {
      name: (machine) => vmaName(machine, record),
      chain: (machine) => machine.chain(record),
      smaps: (machine) => machine.smaps(record),
    }),
  }));
}

const frameAt = (pfn: number, look: Look): QueryObject =>
  frame(
    look((machine) => machine.frame(pfn)) ?? fail(undefined, `frame ${pfn} has not been used`),
    look,
  );

function page(pid: number, address: bigint, look: Look): QueryObject {
  return queryObject('a page', () => {
    const empty = {
      address,
      present: false,
      writable: false,
      young: false,
      dirty: false,
      swapSlot: 0,
      pfn: 0,
      pte: 0,
      hardwarePte: 0,
      remapped: false,
      swapped: false,
      filePage: 0,
    };
    const entry = look((machine) => machine.entries(pid, address, address + PAGE_SIZE))[0] ?? empty;
    return {
      ...fieldsOf(entry, look),
      frame: () =>
        entry.present ? frameAt(entry.pfn, look) : fail(undefined, 'that page has no frame'),
      ...asking(look, { name: (machine) => pageName(machine, pid, address) }),
    };
  });
}

function mapping(pid: number, { name, start, length }: LabelRecord, look: Look): QueryObject {
  const pages = Number(length / PAGE_SIZE);
  const item = (index: number): QueryObject =>
    Number.isSafeInteger(index) && index >= 0
      ? page(pid, start + BigInt(index) * PAGE_SIZE, look)
      : fail(undefined, `a mapping has no page ${index}`);
  const each = (): QueryObject[] =>
    pages > MAX_PAGES
      ? fail(undefined, `"each" is limited to ${MAX_PAGES} pages`)
      : Array.from({ length: pages }, (_, index) => item(index));
  return {
    ...queryObject('a mapping', () => ({
      ...fieldsOf({ name, address: start, pages }, look),
      each,
    })),
    item,
  };
}

function process(record: TaskRecord, look: Look): QueryObject {
  const { pid } = record;
  return queryObject(`the process ${record.name}`, () => ({
    ...Object.fromEntries(
      look((machine) => machine.labels(pid)).map((it) => [it.name, () => mapping(pid, it, look)]),
    ),
    ...fieldsOf(record, look),
    ...asking(look, {
      vsz: (machine) => machine.usage(pid).vsz,
      pss: (machine) => machine.usage(pid).pss,
      uss: (machine) => machine.usage(pid).uss,
      malloc: (machine) =>
        machine.heap(pid, MAX_PAGES) ?? fail(undefined, 'it has not called malloc'),
      areas: (machine) => machine.vmas(pid),
      tree: (machine) =>
        machine.areaTree(pid).map((it) => ({ ...it, name: vmaName(machine, { ...it, pid }) })),
    }),
  }));
}

export const processFields = (look: Look): Fields =>
  Object.fromEntries(
    look((machine) => machine.tasks()).map((task) => [task.name, () => process(task, look)]),
  );

export function machineFields(look: Look, settings: Settings): Fields {
  const { summary, counters, tasks } = look((machine) => ({
    summary: machine.summary(),
    counters: machine.counters(),
    tasks: machine.tasks(),
  }));
  const { now, frames, levels } = summary;
  const lists = (Object.keys(LRU_LIST) as LruList[]).filter((list) => list !== 'none');
  return {
    ...fieldsOf({ ...settings, ...counters, now, frames, levels, processes: tasks }, look),
    ...asking(look, {
      // `turn` may have changed these since the boot.
      owner_check: (machine) => (machine.owners(0).ownerCheck ? 'on' : 'off'),
      xuid_check: (machine) => (machine.owners(0).xuidCheck ? 'on' : 'off'),
      zone: (machine) => machine.zone(),
      time: (machine) => machine.time(),
      tlb: (machine) => machine.tlb(),
      cgroups: (machine) =>
        machine
          .cgroups()
          .slice(1)
          .map(({ name, figures }) => ({ name, ...figures })),
      shadows: (machine) =>
        machine.shadows().map((it) => ({ ...it, name: evictedName(machine, it) })),
      scores: (machine) => machine.oomScores(machine.zone().target),
      commit_limit: (machine) => machine.commit().limit,
      buddyinfo: (machine) => machine.buddyinfo(),
      caches: (machine) => machine.caches(),
      replays: (machine) => machine.replays(),
      locks: (machine) => machine.locks('all'),
      ...Object.fromEntries(
        lists.map((list) => [
          list,
          (machine: MachineView) =>
            machine.cgroups().flatMap(({ id }) => machine.lru(list, 'head', undefined, id)),
        ]),
      ),
    }),
    frame: () => ({ ...queryObject('"frame"', () => ({})), item: (pfn) => frameAt(pfn, look) }),
  };
}
