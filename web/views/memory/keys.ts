// The keys of what only this picture draws.

export const linkKey = (anonVma: number, vma: number): string => `link:${anonVma}:${vma}`;
export const tlbKey = (pid: number, address: bigint): string => `tlb:${pid}:${address}`;
export const arrowKey = (from: string): string => `edge:${from}`;
