// What the accesses between two `sample` lines cost.

/** Totals since the boot. */
export interface Sample {
  readonly name: string;
  /** Its ordinal among the commands. */
  readonly command: number;
  readonly now: number;
  readonly accesses: number;
  readonly faults: number;
  readonly majorFaults: number;
}

/** A picture has no room for more. */
export const MAX_SAMPLES = 64;

/** From the sample before, or the boot, to one that has a name. Its counts are its own. */
export interface Stretch extends Sample {
  readonly ns: number;
  /** The effective access time. */
  readonly nsEach: number;
}

const BOOT = { now: 0, accesses: 0, faults: 0, majorFaults: 0 };

export function stretchesOf(samples: readonly Sample[]): Stretch[] {
  return samples.flatMap((sample, at) => {
    const before = samples[at - 1] ?? BOOT;
    const [ns, accesses] = [sample.now - before.now, sample.accesses - before.accesses];
    if (!sample.name || accesses === 0) return [];
    const faults = sample.faults - before.faults;
    const majorFaults = sample.majorFaults - before.majorFaults;
    return [{ ...sample, accesses, faults, majorFaults, ns, nsEach: ns / accesses }];
  });
}

/** `sample 8-pages` is shown as "8 pages". */
export const labelOf = ({ name }: Sample): string => name.replace(/[-_]+/g, ' ');
