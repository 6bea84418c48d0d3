// What a scenario tells of the pages in RAM. One that was imported may tell little, and 0 would then mislead.
import type { Settings } from '../../../lib/scenario/index.ts';

export interface Residency {
  readonly rss: boolean;
  /** Who shares each page, and so PSS and USS. */
  readonly sharing: boolean;
}

export const residencyOf = ({ residency }: Settings): Residency => ({
  rss: residency !== 'unknown',
  sharing: residency === 'known',
});
