// Whether Linux's default, `overcommit heuristic`, could refuse anything that a scenario asks for.
// It judges from the text, so where only a run could tell, it answers yes.
import { MAP_FLAG, VM_FLAG } from '../../wasm/index.ts';
import type { Expression } from './arithmetic.ts';
import type { Command } from './commands.ts';
import type { Program } from './compile.ts';
import { commandsOf, linesOf, type Statement } from './statements.ts';
import type { Quantity } from './values.ts';

const PAGE = 4096;
const ANY = Number.POSITIVE_INFINITY;

function isPromised(
  { verb, file, operands: { prot = 0n, flags = 0n } = {} }: Command,
  mayBecomeWritable: boolean,
): boolean {
  if (verb !== 'mmap') return verb === 'brk' || verb === 'mremap';
  if (Number(flags) & MAP_FLAG.shared) return !file;
  return mayBecomeWritable || (Number(prot) & VM_FLAG.write) > 0;
}

class Bounds {
  /** In pages: the most that one call asks for, and that all do together. */
  largest = 0;
  total = 0;
  /** By slot: the largest that each variable's magnitude can be. */
  readonly #variables: number[] = [];
  readonly #counts: (command: Command) => boolean;

  constructor(counts: (command: Command) => boolean) {
    this.#counts = counts;
  }

  follow(statements: readonly Statement[], times: number): void {
    for (const it of statements) {
      if ('verb' in it) this.#command(it, times);
      else if ('value' in it) this.#variables[it.slot] = this.#bound(it.value);
      else {
        const turns = 'turns' in it ? this.#bound(it.turns) : 1;
        if ('turns' in it) this.#variables[it.slot] = turns;
        this.#forgetChangesIn(it);
        if (turns > 0) this.follow(it.body, times * turns);
        if ('otherwise' in it) this.follow(it.otherwise, times);
        this.#forgetChangesIn(it);
      }
    }
  }

  #command(command: Command, times: number): void {
    const pages = this.#counts(command)
      ? Math.ceil(this.#bound(command.operands?.size ?? 0n) / PAGE)
      : 0;
    this.largest = Math.max(this.largest, pages);
    if (pages > 0) this.total += pages * times;
  }

  #forgetChangesIn(block: Statement): void {
    for (const line of linesOf([block])) if ('slot' in line) this.#variables[line.slot] = ANY;
  }

  #bound(value: Quantity | Expression): number {
    if (typeof value === 'bigint') return Math.abs(Number(value));
    if ('slot' in value) return this.#variables[value.slot] ?? ANY;
    if ('randomBelow' in value) return this.#bound(value.randomBelow);
    if ('lengthOf' in value) return ANY;
    if ('source' in value) {
      const { source, unit } = value;
      return typeof source === 'object' && 'digits' in source
        ? ANY
        : this.#bound(source) * Number(unit);
    }
    const [left, right] = [this.#bound(value.left), this.#bound(value.right)];
    if (value.operator === '/')
      return typeof value.right === 'bigint' && right > 0 ? left / right : left;
    if (value.operator === '%') return Math.min(left, right);
    if (value.operator === '*') return left && right && left * right;
    if (value.operator === '^') return Math.max(1, left) ** right || ANY;
    return value.operator === '+' || value.operator === '-' ? left + right : Math.max(left, right);
  }
}

export function mayBeRefused({ statements, settings: { ram, reserved, swap } }: Program): boolean {
  const verbs = new Set(commandsOf(statements).map(({ verb }) => verb));
  const bounds = new Bounds((command) => isPromised(command, verbs.has('mprotect')));
  bounds.follow(statements, 1);
  // These two ask for a whole VMA, which many mappings may have merged into.
  const asked = verbs.has('fork') || verbs.has('mprotect') ? bounds.total : bounds.largest;
  // Swap's first page is its header.
  return (
    asked >= Math.floor((Number(ram) - Number(reserved)) / PAGE) + Math.floor(Number(swap) / PAGE)
  );
}
