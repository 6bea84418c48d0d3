export const PAGE_SIZE = 4096n;
/** The frame that holds the zero page. */
export const ZERO_PFN = 0;
/** The frames of a huge page. */
export const HUGE_FRAMES = 512;
