const COLOURS = 6;

/** The class that gives a process its colour, the same in every view. */
export const colourOf = (pid: number): string => `hue-${(pid - 1) % COLOURS}`;
