// The stage's measures. Compact ones use abbreviations, so that two processes fit on a phone.

export interface Metrics {
  readonly compact: boolean;
  /** The room that there is. A picture may fill it, or be narrower and be enlarged. */
  readonly width: number;
  /** The column of row captions. */
  readonly gutter: number;
  /** From one page or frame to the next, and the space left between them. */
  readonly pitch: number;
  readonly gap: number;
  readonly padding: number;
  readonly processGap: number;
  readonly cardWidth: number;
  readonly chipWidth: number;
}

export const ROOMY: Metrics = {
  compact: false,
  width: 780,
  gutter: 86,
  pitch: 72,
  gap: 5,
  padding: 7,
  processGap: 22,
  cardWidth: 176,
  chipWidth: 140,
};

export const COMPACT: Metrics = {
  compact: true,
  width: 360,
  gutter: 20,
  pitch: 44,
  gap: 4,
  padding: 4,
  processGap: 8,
  cardWidth: 122,
  chipWidth: 116,
};

/** Below this width, a picture takes its layout for a phone. */
export const isNarrow = ({ width }: Metrics): boolean => width < 470;

/** A picture of few parts is laid out narrower than its room, and so comes out larger. */
export const modestWidth = ({ width }: Metrics): number =>
  width < 600 ? Math.min(width, 420) : Math.min(width, 620);
