// A real process in the guest, which does what it is told and nothing else (guest/puppet.c).
import { getSystemErrorName } from 'node:util';
import { PAGE } from './arch.ts';
import { GuestError } from './errors.ts';
import type { Machine } from './machine.ts';
import type { Sizes } from './recording.ts';

/** SLOTS and MAX_VALUES in guest/guest.h. */
export const MAX_PUPPETS = 48;
export const MAX_VALUES = 512;

/** guest/puppet.c adds 1000 to a signal's number. */
const STATUSES: Record<number, string> = { 0: 'ok', 1007: 'SIGBUS', 1011: 'SIGSEGV' };

export interface Reply {
  readonly status: string;
  readonly result: bigint;
  readonly faults: number;
  readonly majorFaults: number;
  readonly values: number[];
}

/** A line of /proc/PID/maps. */
export interface Area {
  readonly start: bigint;
  readonly end: bigint;
  readonly perms: string;
  readonly offset: number;
  readonly path: string;
}

/** What /proc/PID/pagemap, /proc/kpagecount and /proc/kpageflags say of a page. */
export interface PageFacts {
  readonly address: bigint;
  readonly present: boolean;
  readonly frame: number;
  readonly mapcount: number;
  readonly flags: bigint;
}

const fromHex = (digits = '0'): bigint => BigInt(`0x${digits}`);

export class Puppet {
  readonly machine: Machine;
  readonly slot: number;
  pid = 0;
  /** Where its own program and stack start, which are no part of the scenario. */
  #own = new Set<bigint>();

  private constructor(machine: Machine, slot: number) {
    this.machine = machine;
    this.slot = slot;
  }

  static async spawn(machine: Machine, slot: number): Promise<Puppet> {
    const puppet = new Puppet(machine, slot);
    await machine.ask(`spawn ${slot}`);
    puppet.pid = Number((await puppet.order('getpid')).result);
    puppet.#own = new Set((await puppet.areas()).map(({ start }) => start));
    return puppet;
  }

  async fork(slot: number): Promise<Puppet> {
    const child = new Puppet(this.machine, slot);
    child.pid = Number((await this.order('fork', [slot])).result);
    child.#own = this.#own;
    return child;
  }

  async exit(): Promise<void> {
    await this.#send('exit', [this.pid], '-');
  }

  async order(verb: string, args: (bigint | number)[] = [], path = '-'): Promise<Reply> {
    const [line = ''] = await this.#send(verb, args, path);
    if (!/^\d+( \d+){3,}$/.test(line)) {
      throw new GuestError(`the guest answered ${verb} with ${JSON.stringify(line)}`);
    }
    const words = line.split(' ');
    const [code = 0, , faults = 0, majorFaults = 0, ...values] = words.map(Number);
    const status = STATUSES[code] ?? getSystemErrorName(-code);
    return { status, result: BigInt(words[1] ?? 0), faults, majorFaults, values };
  }

  /** The mappings that the scenario made. */
  async areas(): Promise<Area[]> {
    const lines = await this.machine.ask(`grep /proc/${this.pid}/maps`);
    return lines
      .map((line) => {
        const [range = '', perms = '', offset, , , path = ''] = line.split(/\s+/);
        const [start, end] = range.split('-');
        return {
          start: fromHex(start),
          end: fromHex(end),
          perms,
          offset: Number(fromHex(offset)),
          path,
        };
      })
      .filter(({ start }) => !this.#own.has(start));
  }

  /** The sums of /proc/PID/smaps over the mappings that the scenario made. */
  async sizes(): Promise<Sizes> {
    const sizes = { rss: 0, pss: 0, uss: 0 };
    for (const line of await this.machine.ask(`sizes /proc/${this.pid}/smaps`)) {
      const [start, ...figures] = line.split(' ');
      if (this.#own.has(fromHex(start))) continue;
      const [rss = 0, pss = 0, clean = 0, dirty = 0] = figures.map((it) => Number(it) * 1024);
      sizes.rss += rss;
      sizes.pss += pss;
      sizes.uss += clean + dirty;
    }
    return sizes;
  }

  /** The pages of a range that are present or in swap. */
  async pages(start: bigint, end: bigint): Promise<PageFacts[]> {
    const range = `${start.toString(16)} ${end.toString(16)}`;
    const lines = await this.machine.ask(`pages /proc/${this.pid}/pagemap ${range}`);
    return lines.flatMap((line) => {
      const [first = 0n, entry = 0n, count = 0n, flags = 0n, pages = 0n, step = 0n] = line
        .split(' ')
        .map((it) => fromHex(it));
      return Array.from({ length: Number(pages) }, (_, index) => ({
        address: first + BigInt(index * PAGE),
        present: entry >> 63n === 1n,
        frame: Number(BigInt.asUintN(55, entry)) + index * Number(step),
        mapcount: Number(count),
        flags,
      }));
    });
  }

  #send(verb: string, args: (bigint | number)[], path: string): Promise<string[]> {
    const numbers = args.map((it) => it.toString(16)).join(' ');
    return this.machine.ask(`do ${this.slot} ${verb} ${path} ${numbers}`);
  }
}
