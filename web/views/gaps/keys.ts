// The keys of what only this picture draws.

export const branchKey = (id: number): string => `branch:${id}`;
export const spanKey = (id: number): string => `span:${id}`;
/** The one below that VMA; with 0, the one above the last. */
export const holeKey = (id: number): string => `hole:${id}`;
