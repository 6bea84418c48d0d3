// Reads anon_vma links, which /proc does not show, out of the x86-64 kernel's own structures.
import { Layouts } from './btf.ts';
import { GuestError, UnclearRun } from './errors.ts';
import type { Machine } from './machine.ts';
import type { Vma } from './recording.ts';

// These are fixed because the guest boots with nokaslr.
const TEXT_BASE = 0xffffffff80000000n;
const VMEMMAP = 0xffffea0000000000n;
const STRUCT_PAGE_BYTES = 64n;
const HUGE_PAGE = 0x80n;
const LAST_PIVOT = 2n ** 64n - 1n;
const [MAPLE_LEAF, MAPLE_ARANGE] = [1n, 3n];

export type AnonLinks = Pick<Vma, 'anon_vma' | 'anon_vma_chain'>;

async function symbol(machine: Machine, name: string): Promise<bigint> {
  const lines = await machine.ask(`grep /proc/kallsyms ${name}`);
  const [address] = lines.map((line) => line.split(' ')).find((it) => it[2] === name) ?? [];
  if (!address) throw new GuestError(`this kernel has no symbol ${name}`);
  return BigInt(`0x${address}`);
}

export class Kernel {
  readonly #machine: Machine;
  readonly #layouts: Layouts;
  readonly #rootTable: bigint;
  readonly #initTask: bigint;

  private constructor(machine: Machine, layouts: Layouts, rootTable: bigint, initTask: bigint) {
    this.#machine = machine;
    this.#layouts = layouts;
    this.#rootTable = rootTable;
    this.#initTask = initTask;
  }

  static async of(machine: Machine): Promise<Kernel> {
    const start = await symbol(machine, '__start_BTF');
    const btf = Buffer.alloc(Number((await symbol(machine, '__stop_BTF')) - start));
    const layouts = new Layouts(machine.read(Number(start - TEXT_BASE), btf));
    const rootTable = (await symbol(machine, 'init_top_pgt')) - TEXT_BASE;
    return new Kernel(machine, layouts, rootTable, await symbol(machine, 'init_task'));
  }

  /** The links of each VMA of a process, by start address. */
  anonLinks(pid: number): Map<bigint, AnonLinks> {
    const task = this.#list(this.#initTask, 'task_struct.tasks', 'task_struct.tasks').find(
      (it) => BigInt.asUintN(32, this.#member(it, 'task_struct.pid')) === BigInt(pid),
    );
    if (!task) throw new UnclearRun('a process has died');
    const tree = this.#member(task, 'task_struct.mm') + this.#layouts.offset('mm_struct.mm_mt');
    // A leaf's slots can also hold small bookkeeping values, which are no kernel addresses.
    const vmas = this.#leaves(this.#member(tree, 'maple_tree.ma_root')).filter((it) => it >> 63n);
    return new Map(
      vmas.map((vma) => [this.#member(vma, 'vm_area_struct.vm_start'), this.#linksOf(vma)]),
    );
  }

  pageAnonVma(frame: number): bigint {
    // The low bits of page->mapping say what it points at.
    return this.#member(VMEMMAP + STRUCT_PAGE_BYTES * BigInt(frame), 'page.mapping') & ~3n;
  }

  #linksOf(vma: bigint): AnonLinks {
    const chain = this.#list(vma, 'vm_area_struct.anon_vma_chain', 'anon_vma_chain.same_vma');
    return {
      anon_vma: this.#member(vma, 'vm_area_struct.anon_vma') || null,
      anon_vma_chain: chain.map((link) => this.#member(link, 'anon_vma_chain.anon_vma')),
    };
  }

  #word(address: bigint): bigint {
    const machine = this.#machine;
    for (let table = this.#rootTable, shift = 39n; ; shift -= 9n) {
      const entry = machine.word(Number(table + ((address >> shift) & 511n) * 8n));
      if (!(entry & 1n)) throw new UnclearRun('a pointer in the kernel led nowhere');
      table = entry & machine.arch.frameMask;
      if (shift === 12n || entry & HUGE_PAGE) {
        return machine.word(Number(table + (address % (1n << shift))));
      }
    }
  }

  #member(struct: bigint, path: string): bigint {
    return this.#word(struct + this.#layouts.offset(path));
  }

  #list(owner: bigint, headMember: string, linkMember: string): bigint[] {
    const head = owner + this.#layouts.offset(headMember);
    const nodes = new Set<bigint>();
    for (let node = this.#word(head); node !== head; node = this.#word(node)) {
      // The guest runs on while it is read, and a kernel thread may leave the task list.
      if (nodes.has(node)) throw new UnclearRun('a list in the kernel changed as it was read');
      nodes.add(node);
    }
    return [...nodes].map((node) => node - this.#layouts.offset(linkMember));
  }

  /** A maple node is a parent, then pivots, then slots. Its kind is in the pointer's low bits. */
  #leaves(pointer: bigint): bigint[] {
    const [node, kind] = [pointer & ~255n, (pointer >> 3n) & 15n];
    const pivots = kind === MAPLE_ARANGE ? 9n : 15n;
    const found: bigint[] = [];
    for (let i = 0n; i <= pivots; i++) {
      const slot = this.#word(node + 8n * (1n + pivots + i));
      if (slot) found.push(...(kind > MAPLE_LEAF ? this.#leaves(slot) : [slot]));
      const pivot = this.#word(node + 8n * (1n + i));
      if (pivot === LAST_PIVOT || (i > 0n && pivot === 0n)) break;
    }
    return found;
  }
}
