// The architectures that can be recorded: how each is booted, and how its page tables are laid out.

export const LINUX_SOURCE = 'linux-source-6.1';

export interface Arch {
  /** Debian's kernel meta-package, or `LINUX_SOURCE` where Debian builds none. */
  readonly kernel: string;
  readonly compiler: string;
  /** The Debian packages of the compiler and of its static C library. */
  readonly compilerPackages: readonly [compiler: string, library: string];
  readonly qemu: string;
  readonly qemuPackage: string;
  readonly board: string;
  readonly cpu: string;
  readonly console: string;
  readonly disk: 'virtio-blk-pci' | 'virtio-blk-device';
  readonly findsLastDiskFirst: boolean;
  readonly ramBase: number;
  readonly wordBits: 32 | 64;
  readonly entryBytes: 4 | 8;
  /** Of the last-level table. */
  readonly indexBits: number;
  readonly frameMask: bigint;
  /** Set, with bit 0, both in a user page's entry and in the entry that leads to its table; or 0. */
  readonly liveBit: bigint;
  /** Entry bits that a recording leaves out. */
  readonly ignoredBits: bigint;
  /** The bit that tells a huge PMD entry from one that leads to a table, and its value in the first. */
  readonly huge?: { readonly bit: bigint; readonly value: bigint };
}

const PC = {
  qemu: 'qemu-system-x86_64',
  qemuPackage: 'qemu-system-x86',
  board: 'pc',
  cpu: 'qemu64',
  console: 'ttyS0',
  disk: 'virtio-blk-pci',
  findsLastDiskFirst: false,
  ramBase: 0,
  liveBit: 0x4n,
} as const;
const VIRT = {
  qemuPackage: 'qemu-system-arm',
  console: 'ttyAMA0',
  disk: 'virtio-blk-device',
  findsLastDiskFirst: true,
  ramBase: 0x40000000,
  ignoredBits: 0n,
} as const;
const I686 = {
  compiler: 'i686-linux-gnu-gcc',
  compilerPackages: ['gcc-i686-linux-gnu', 'libc6-dev-i386-cross'],
  wordBits: 32,
} as const;
const WIDE_ENTRIES = { entryBytes: 8, indexBits: 9, frameMask: 0xffffffffff000n } as const;

export const ARCHS = {
  'x86-64': {
    ...PC,
    ...WIDE_ENTRIES,
    kernel: 'linux-image-amd64:amd64',
    compiler: 'x86_64-linux-gnu-gcc',
    compilerPackages: ['gcc', 'libc6-dev'],
    wordBits: 64,
    // Soft-dirty is a checkpointing aid, and no part of the model.
    ignoredBits: 0x800n,
    huge: { bit: 0x80n, value: 0x80n },
  },
  i386: {
    ...PC,
    ...I686,
    kernel: 'linux-image-686:i386',
    qemu: 'qemu-system-i386',
    cpu: 'qemu32',
    entryBytes: 4,
    indexBits: 10,
    frameMask: 0xfffff000n,
    ignoredBits: 0n,
  },
  'i386-pae': {
    ...PC,
    ...I686,
    ...WIDE_ENTRIES,
    kernel: 'linux-image-686-pae:i386',
    // Linux 6.1 loses no-execute, as vm_get_page_prot() passes it through 32 bits.
    ignoredBits: 1n << 63n,
  },
  armv7: {
    ...VIRT,
    kernel: 'linux-image-armmp:armhf',
    compiler: 'arm-linux-gnueabihf-gcc',
    compilerPackages: ['gcc-arm-linux-gnueabihf', 'libc6-dev-armhf-cross'],
    qemu: 'qemu-system-arm',
    board: 'virt,highmem=off',
    cpu: 'cortex-a15',
    wordBits: 32,
    entryBytes: 4,
    indexBits: 9,
    frameMask: 0xfffff000n,
    liveBit: 0x100n,
  },
  arm64: {
    ...VIRT,
    ...WIDE_ENTRIES,
    kernel: 'linux-image-arm64:arm64',
    compiler: 'aarch64-linux-gnu-gcc',
    compilerPackages: ['gcc-aarch64-linux-gnu', 'libc6-dev-arm64-cross'],
    qemu: 'qemu-system-aarch64',
    board: 'virt',
    cpu: 'cortex-a57',
    wordBits: 64,
    frameMask: 0xfffffffff000n,
    liveBit: 0x2n,
    huge: { bit: 0x2n, value: 0n },
  },
  riscv64: {
    ...WIDE_ENTRIES,
    kernel: LINUX_SOURCE,
    compiler: 'riscv64-linux-gnu-gcc',
    compilerPackages: ['gcc-riscv64-linux-gnu', 'libc6-dev-riscv64-cross'],
    qemu: 'qemu-system-riscv64',
    qemuPackage: 'qemu-system-misc',
    board: 'virt',
    cpu: 'rv64',
    console: 'ttyS0',
    disk: 'virtio-blk-device',
    findsLastDiskFirst: false,
    ramBase: 0x80000000,
    wordBits: 64,
    frameMask: 0x3ffffffffffc00n,
    // An entry that leads to a table has no flag but bit 0.
    liveBit: 0n,
    ignoredBits: 0n,
  },
} satisfies Record<string, Arch>;

export type ArchName = keyof typeof ARCHS;

export const ARCH_NAMES = Object.keys(ARCHS) as ArchName[];
export const PAGE = 4096;
export const HUGE_PAGES = 512;
/** The bits of an address that choose a page within a huge one. */
export const PART_MASK = BigInt((HUGE_PAGES - 1) * PAGE);

export const isBuiltHere = (name: ArchName): boolean => ARCHS[name].kernel === LINUX_SOURCE;

/** The physical address that an entry leads to. RISC-V keeps the frame's number below bit 12. */
export function addressIn(entry: bigint, { frameMask }: Arch): number {
  const lowestBit = frameMask & -frameMask;
  return Number((entry & frameMask) / lowestBit) * PAGE;
}

export const isArchName = (name: unknown): name is ArchName => ARCH_NAMES.some((it) => it === name);
