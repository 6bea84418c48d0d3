// Where a struct's members lie, from the kernel's own type information (BTF).
import { GuestError } from './errors.ts';

interface Member {
  readonly name: string;
  readonly type: number;
  readonly offset: number;
}

const [STRUCT, UNION] = [4, 5];
/** By kind, the bytes that follow a type's header: once, and for each of its items. */
const FIXED_BYTES: Record<number, number> = { 1: 4, 3: 12, 14: 4, 17: 4 };
const ITEM_BYTES: Record<number, number> = { 4: 12, 5: 12, 6: 8, 13: 8, 15: 12, 19: 12 };

export class Layouts {
  readonly #members = new Map<number, Member[]>();
  readonly #types = new Map<string, number>();

  constructor(btf: Buffer) {
    const word = (at: number): number => btf.readUInt32LE(at);
    const [types, strings] = [word(4) + word(8), word(4) + word(16)];
    const nameAt = (at: number): string =>
      btf.toString('latin1', strings + word(at), btf.indexOf(0, strings + word(at)));
    for (let at = types, type = 1; at < types + word(12); type++) {
      const [kind, count] = [(word(at + 4) >>> 24) & 31, word(at + 4) & 0xffff];
      if (kind === STRUCT || kind === UNION) {
        const members = Array.from({ length: count }, (_, i) => at + 12 * (i + 1)).map((it) => ({
          name: nameAt(it),
          type: word(it + 4),
          offset: (word(it + 8) & 0xffffff) >> 3,
        }));
        this.#members.set(type, members);
        if (!this.#types.has(nameAt(at))) this.#types.set(nameAt(at), type);
      }
      at += 12 + (FIXED_BYTES[kind] ?? 0) + (ITEM_BYTES[kind] ?? 0) * count;
    }
  }

  /** Takes `struct.member`. */
  offset(path: string): bigint {
    const [struct = '', name] = path.split('.');
    const member = this.#flattened(this.#types.get(struct) ?? 0).find((it) => it.name === name);
    if (!member) throw new GuestError(`this kernel has no ${path}`);
    return BigInt(member.offset);
  }

  /** With the members of nameless structs and unions in their place, as C sees them. */
  #flattened(type: number): Member[] {
    return (this.#members.get(type) ?? []).flatMap((member) =>
      member.name
        ? [member]
        : this.#flattened(member.type).map((it) => ({ ...it, offset: member.offset + it.offset })),
    );
  }
}
