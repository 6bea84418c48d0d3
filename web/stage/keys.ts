// The keys of the objects that several pictures may draw, by which they share a selection.

export const keys = {
  process: (pid: number): string => `process:${pid}`,
  vma: (id: number): string => `vma:${id}`,
  page: (pid: number, address: bigint): string => `page:${pid}:${address}`,
  frame: (pfn: number): string => `frame:${pfn}`,
  anonVma: (id: number): string => `anon_vma:${id}`,
};
