// What an import passed over, and the lines that it could not read.
import { count, MAX_PROBLEMS, number, type Problem, startOfLine } from '../text/index.ts';

/** A noun, and its plural. */
export type Reason = readonly [one: string, many: string];

export const UNREADABLE: Reason = ['unreadable line', 'unreadable lines'];

export class Notes {
  /** The first few. All are counted among those passed over. */
  readonly warnings: Problem[] = [];
  readonly passed = new Map<Reason, { count: number; line: number }>();

  pass(reason: Reason, line: number): void {
    const tally = this.passed.get(reason) ?? { count: 0, line };
    this.passed.set(reason, { count: tally.count + 1, line: Math.min(line, tally.line) });
  }

  warn(line: number, message: string): void {
    if (this.warnings.length < MAX_PROBLEMS)
      this.warnings.push({ place: startOfLine(line), message });
  }

  unreadable(line: number, why: string): void {
    this.pass(UNREADABLE, line);
    this.warn(line, why);
  }
}

export const describeNotes = ({ passed }: Notes): string[] =>
  [...passed]
    .sort(([, a], [, b]) => b.count - a.count)
    .map(
      ([reason, tally]) =>
        `${count(tally.count, ...reason)} (${tally.count > 1 ? 'first ' : ''}at line ${number(tally.line)})`,
    );
