// A line of C, cut into coloured pieces.

export const COLOURS = ['keyword', 'typeName', 'number', 'string', 'bool', 'comment'] as const;

/** Each piece is plain text, or a place in COLOURS and its text. */
export type SourceLine = readonly (string | readonly [colour: number, text: string])[];

export interface SourceFile {
  readonly lines: readonly SourceLine[];
  /** For each line of a tracepoint, the line whose work it reports. They count from 1. */
  readonly work: Readonly<Record<number, number>>;
}
