// The mappings that a log has shown being made, with the names that the scenario gave them.
import { OrderedMap } from '@js-sdsl/ordered-map';
import { type MappedFile, rangeOf } from './writing.ts';

export interface Label {
  readonly name: string;
  readonly start: number;
  readonly length: number;
  /** What the names of mappings that replace part of it start with. */
  readonly stem?: string | undefined;
  readonly file?: MappedFile | undefined;
  /** Where `start` is in that file. */
  readonly offset?: number;
  /** The words of `mmap` for its flags, such as `shared`. */
  readonly flags?: readonly string[];
}

/** What can change for a part of a mapping. */
export interface Traits {
  readonly prot: string;
  /** MADV_DONTFORK. */
  readonly dontFork?: boolean | undefined;
}

interface Piece extends Traits {
  readonly start: number;
  readonly end: number;
  readonly label: Label;
}

export class Space {
  /** By their ends. */
  readonly #pieces = new OrderedMap<number, Piece>();

  get size(): number {
    return this.#pieces.size();
  }

  forked(): Space {
    const child = new Space();
    for (const [end, piece] of this.#pieces) child.#pieces.setElement(end, piece);
    return child;
  }

  #overlapping(start: number, end: number): Piece[] {
    const [found, last] = [[] as Piece[], this.#pieces.end()];
    for (
      const at = this.#pieces.upperBound(start);
      !at.equals(last) && at.pointer[1].start < end;
      at.next()
    )
      found.push(at.pointer[1]);
    return found;
  }

  /** Those that overlap [start, end), cut down to it. */
  within(start: number, end: number): Piece[] {
    return this.#overlapping(start, end).map((it) => ({
      ...it,
      start: Math.max(start, it.start),
      end: Math.min(end, it.end),
    }));
  }

  /** A RANGE for each unbroken stretch of them. */
  ranges(start: number, end: number): string[] {
    const runs: Piece[] = [];
    for (const piece of this.within(start, end)) {
      const last = runs.at(-1);
      if (last?.end === piece.start) runs[runs.length - 1] = { ...last, end: piece.end };
      else runs.push(piece);
    }
    return runs.map(({ label, ...it }) =>
      rangeOf(label.name, label.start, label.length, it.start, it.end),
    );
  }

  unmap(start: number, end: number): void {
    for (const piece of end > start ? this.#overlapping(start, end) : []) {
      this.#pieces.eraseElementByKey(piece.end);
      if (piece.start < start) this.#pieces.setElement(start, { ...piece, end: start });
      if (piece.end > end) this.#pieces.setElement(piece.end, { ...piece, start: end });
    }
  }

  change(start: number, end: number, traits: Partial<Traits>): void {
    const pieces = this.within(start, end);
    this.unmap(start, end);
    for (const piece of pieces) this.#pieces.setElement(piece.end, { ...piece, ...traits });
  }

  /** Unmaps what a child does not inherit, and returns a RANGE for each part. */
  dropDontFork(): string[] {
    const pieces = [...this.#pieces].flatMap(([, it]) => (it.dontFork ? it : []));
    for (const { end } of pieces) this.#pieces.eraseElementByKey(end);
    return pieces.map(({ label, start, end }) =>
      rangeOf(label.name, label.start, label.length, start, end),
    );
  }

  map(label: Label, { prot, dontFork }: Traits): void {
    const [start, end] = [label.start, label.start + label.length];
    this.unmap(start, end);
    if (end > start) this.#pieces.setElement(end, { start, end, label, prot, dontFork });
  }
}
