// The name and meaning of each bit that an entry of each format can have set.

export type Bit = readonly [position: number, name: string, meaning: string];

export interface BitRow {
  readonly title: string;
  readonly word: 'pte' | 'hardwarePte';
  readonly bits: readonly Bit[];
}

const X86: Bit[] = [
  [9, 'special', "Ignored by the hardware. Linux's mark for the zero page."],
  [8, 'none', 'With present clear: Linux still has a page here, but allows no access.'],
  [6, 'dirty', 'The page was written. The MMU sets it.'],
  [
    5,
    'young',
    'The page was used. The MMU sets it, and the kernel clears it to see whether that happens again.',
  ],
  [2, 'user', 'A process may use the page, and not only the kernel.'],
  [1, 'write', 'Writing is allowed.'],
  [0, 'present', 'The MMU may use this entry.'],
];
const X86_WIDE: Bit[] = [[63, 'no run', 'No-execute: the page may not be run as code.'], ...X86];

const entry = (bits: readonly Bit[]): BitRow[] => [{ title: 'Entry', word: 'pte', bits }];

export const BIT_ROWS: Record<string, readonly BitRow[]> = {
  'x86-64': entry(X86_WIDE),
  'i386-pae': entry(X86_WIDE),
  i386: entry(X86),
  armv7: [
    {
      title: 'Linux',
      word: 'pte',
      bits: [
        [11, 'none', 'Linux has a page here, but allows no access.'],
        [10, 'shared', 'All CPUs see the same cached contents. Bits 2 to 5 say how it is cached.'],
        [9, 'no run', 'The page may not be run as code.'],
        [8, 'user', 'A process may use the page.'],
        [7, 'no write', 'The page is read-only.'],
        [6, 'dirty', 'The page was written. Only the kernel sets it.'],
        [1, 'young', "The page was used. While it is clear, the hardware's entry is kept empty."],
        [0, 'present', 'Linux has a page here.'],
      ],
    },
    {
      title: 'MMU',
      word: 'hardwarePte',
      bits: [
        [11, 'tagged', "Not global: the TLB tags it with the process's ASID."],
        [
          10,
          'shared',
          'All CPUs see the same cached contents. Bits 2, 3 and 6 say how it is cached.',
        ],
        [
          9,
          'no write',
          'APX: set for a read-only page, and also for a clean one, to catch its first write.',
        ],
        [5, 'user', 'AP1: a process may use the page.'],
        [4, 'access', 'AP0: the page may be used at all.'],
        [1, 'valid', 'The MMU may use this entry.'],
        [0, 'no run', 'XN: the page may not be run as code.'],
      ],
    },
  ],
  arm64: entry([
    [58, 'none', 'With valid clear: Linux still has a page here, but allows no access.'],
    [56, 'special', "Linux's mark for the zero page."],
    [55, 'dirty', 'The page was written. Only the kernel sets it.'],
    [54, 'no run', 'UXN: a process may not run the page. Bit 53 says the same of the kernel.'],
    [51, 'write', 'Linux allows writing.'],
    [
      11,
      'tagged',
      "Not global: the TLB tags it with the process's ASID. Bits 8 and 9 share it among CPUs.",
    ],
    [10, 'young', 'The access flag. While it is clear, any access faults.'],
    [7, 'no write', 'What the MMU obeys. Clear only if the page is both writable and dirty.'],
    [6, 'user', 'A process may use the page.'],
    [0, 'valid', 'The MMU may use this entry. Bit 1 says that it maps one page.'],
  ]),
  mips32: entry([
    [
      8,
      'D',
      'For the TLB: writes may go ahead. Set if writable and dirty. Bits 9 to 11 say how it is cached.',
    ],
    [7, 'V', 'For the TLB: valid. Set if young and readable.'],
    [5, 'no read', 'Reading is inhibited.'],
    [4, 'no run', 'Running is inhibited.'],
    [3, 'dirty', "The page was written. The kernel's TLB handler sets it."],
    [2, 'young', "The page was used. The kernel's TLB handler sets it."],
    [1, 'write', 'Linux allows writing.'],
    [0, 'present', 'Linux has a page here.'],
  ]),
};
