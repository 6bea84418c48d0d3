// The terms that explain themselves on hover or focus, wherever they appear.

export const GLOSSARY = {
  'virtual address': 'An address as a process uses it. The MMU translates it at every access.',
  'physical address': 'The number of a byte of RAM.',
  'base and bounds':
    'An early design: each process gets one unbroken piece of RAM, with a start and a limit.',
  'external fragmentation':
    'Free memory is broken into pieces, so a request fails although there is enough in total.',
  'internal fragmentation':
    'Memory wasted inside a block, because the block is larger than what was needed.',
  'segmentation fault':
    'An access that no VMA allows. The kernel stops it with the signal SIGSEGV.',
  'page walk': "The MMU's reading of one table at each level, to find a page's PTE.",
  'system call': 'A request from a process to the kernel, such as mmap or fork.',
  'demand paging': 'Giving a page its frame only when the page is first used.',
  'effective access time': 'The average time of an access to memory, page faults included.',
  'reference string': 'The numbers of the pages that a program uses, in order.',
  "Belady's anomaly": 'With FIFO, more frames can give more misses.',
  FIFO: 'First in, first out: evict the page that came into RAM first.',
  'second chance':
    'A page whose accessed bit is set is not evicted yet. The bit is cleared, and the page stays.',
  locality: 'Programs tend to use the same pages again, and addresses that lie close together.',
  'working set': 'The pages that a process has used lately, and so needs in RAM.',
  thrashing:
    'The working set does not fit in RAM, so nearly all the time goes to waiting for the disk.',
  'swap slot':
    'Room for one page in swap, the part of the disk that holds evicted pages that have no file.',
  anonymous: 'Of memory: with no file behind it, like a heap or a stack.',
  chunk: "A block of malloc's, with its size stored just before it.",
  'guard gap': 'Addresses below a stack that are kept free, so that running into them faults.',
  'fault-around':
    'On a read fault in a file, also mapping the neighbours that are in the page cache.',
  overcommit: 'Letting processes map more memory than RAM and swap can hold together.',
  contention: 'Several CPUs want one lock at the same time, so some must wait.',
  'maple tree':
    "The tree that has held a process's VMAs since Linux 6.1. Each node has many children.",
  'address space': 'All the addresses that one process could use. Its VMAs say which it may.',
  'page table':
    "A table of PTEs. A process's tables form a tree, which the MMU reads to find a page's frame.",
  'copy-on-write': 'Sharing a frame read-only, and copying it only for a process that writes.',
  'context switch': 'Moving a CPU from one process to another.',
  free_area_cache: "The linear search's bookmark: the address at which its last search ended.",
  cached_hole_size: 'The largest gap that the linear search noted on the way to its bookmark.',
  ptrace: "The system call with which a debugger reads another process's memory.",
  VMA: 'Virtual memory area: a range of addresses that a process may use, and what it may do there.',
  PTE: 'Page-table entry: it says which frame holds one page, and which accesses are allowed now.',
  MMU: 'Memory management unit: the hardware that turns each address into a frame by reading the page tables.',
  TLB: "Translation lookaside buffer: the MMU's small cache of recent translations.",
  RAM: 'Random-access memory: the physical memory that all processes share.',
  CPU: 'Central processing unit: the processor. It runs one process at a time.',
  anon_vma:
    'For anonymous (not file) memory: a list of the VMAs that might map a page. It leads from a frame back to its PTEs.',
  spinlock: 'A lock whose waiters loop on their CPUs until it is free.',
  semaphore: 'A lock whose waiters sleep. A reader-writer one lets in many readers, or one writer.',
  'referenced flag': 'A flag on a frame. A read() sets it, and a second one activates the page.',
  mapcount: 'How many PTEs point at a frame.',
  'zero page':
    'One read-only frame of zeros, shared by every private anonymous page that has been read but never written.',
  'page fault':
    'The MMU cannot complete an access, so the CPU pauses the process and calls the kernel.',
  SIGSEGV: 'The signal for a segmentation fault: an access that no VMA allows.',
  SIGBUS: 'The signal for an access to a mapped page that lies beyond the end of its file.',
  ASID: "Address-space id: a tag on each TLB entry, so that several processes' translations can be kept at once.",
  'page cache':
    'The frames that hold pages of files. Everyone who uses such a page shares its one frame.',
  'swap cache': 'The frames whose page also has a slot in swap.',
  LRU: 'Least recently used: the idea of evicting the page whose last use is longest ago.',
  'accessed bit':
    "A bit in a PTE, which Linux calls young. Using the page sets it, and reclaim's scan clears it.",
  cgroup:
    'A control group: a set of processes that share a limit on memory. A container is made of one.',
  'shadow entry': 'The note that Linux keeps of an evicted page, which says when it was evicted.',
  refault: 'Reading back a page that was evicted.',
  'refault distance':
    'The evictions and activations between the eviction of a page and its return: how many more places the inactive list needed to keep it.',
  flusher: 'The kernel task that writes dirty pages of files to the disk.',
  kswapd: 'The kernel task that reclaims in the background when free memory runs low.',
  watermark:
    'A number of free frames at which the kernel acts. There are three: min, low and high.',
  'OOM killer':
    'The out-of-memory killer: when nothing can be evicted, it kills a process to free its frames.',
  readahead:
    "Fetching a page's neighbours with it, since one seek of the disk costs far more than a few pages.",
  'major fault':
    'A page fault that has to read the disk. It takes thousands of times as long as a minor one.',
  pte_chain: 'In Linux 2.5 to 2.6.6: a list, for each frame, of the PTEs that point at it.',
  anonmm: 'A design of 2004: each process has one, on a ring with all its relatives by fork.',
  'low memory':
    "On 32-bit x86: the first 896 MiB of RAM, which must hold all of the kernel's own structs.",
  nonlinear: "Of a VMA: holding its file's pages in some order other than the file's own.",
  mmap_base: 'The address from which the kernel starts to look for room for a mapping.',
  subtree: 'A node of a tree, with everything that hangs beneath it.',
  uid: 'User id: the number of the user for whom a process acts. Root, who may do anything, is 0.',
  xuid: 'Part of the MAP_NOZERO proposal: the uid that a process had at its last exec.',
  MAP_NOZERO:
    'A flag for mmap, proposed in 2007 and never taken by Linux: "my new pages need not be zeros".',
  dumpable:
    'Of a process: its own user may read its memory, with a debugger or in a core dump. setuid ends that, until the next exec.',
  EFAULT: 'The error "bad address".',
  EIO: 'The error "input/output". ptrace gives it for an address that it cannot read.',
  EAGAIN: 'The error "try again". mlock gives it when it cannot get the frames.',
  VSZ: 'VSZ, the virtual size, counts every page that a process has asked for, with a frame or without.',
  USS: 'USS, the unique set size, counts the frames that only this process maps. Its exit would free them.',
  RSS: 'RSS, the resident set size, counts every frame that a process maps.',
  PSS: 'PSS, the proportional set size, divides each frame among the processes that map it.',
  'reverse map': 'The way from a frame back to every PTE that points at it.',
  ENOMEM: 'The error "out of memory". It also stands for a lack of free or mapped addresses.',
  EINVAL: 'The error "invalid argument".',
  EPERM: 'The error "operation not permitted".',
  ESRCH: 'The error "no such process".',
  MADV_DONTNEED: 'Advice to the kernel: throw these pages away, but keep their addresses valid.',
  'minor fault': 'A page fault that the kernel handles without reading the disk.',
  'direct reclaim':
    'Reclaim by the process that needs a frame. It must stop for that, as free memory is at the min watermark.',
  'interval tree':
    'A search tree of ranges. Each node notes the highest end beneath it, so a search skips what ends too soon.',
} as const;

/** These are in nearly every sentence, so they are listed but never underlined. */
const BASICS = {
  page: "A block of 4 KiB of a process's virtual addresses.",
  frame: 'A block of 4 KiB of RAM. It holds one page.',
  process: 'A running program, with an address space of its own.',
  kernel: 'The core of the operating system. It hands out frames, and fills in the page tables.',
  offset:
    'The last 12 bits of an address, which choose a byte inside its page. Of a mapping: where in its file it starts.',
  fork: 'The system call that makes a child process, with a copy of all the memory of its parent.',
  evict: "To take a page's frame away, after saving the page on the disk if it has changed.",
  reclaim: "The kernel's work of freeing frames, by evicting pages.",
  swap: 'The part of the disk that holds evicted pages that have no file.',
  dirty:
    'Of a page: written since it was last saved, so the disk must be written before it is evicted.',
};

export const ALL_TERMS = Object.entries({ ...BASICS, ...GLOSSARY }).sort(([a], [b]) =>
  a.localeCompare(b, 'en'),
);

export type Term = keyof typeof GLOSSARY;

const PATTERN = new RegExp(`\\b(${Object.keys(GLOSSARY).join('|')})s?\\b`, 'g');

/** Cuts text into pieces, marking each term's first appearance among those not yet `seen`. */
export function findTerms(text: string, seen: Set<string>): { text: string; term?: Term }[] {
  const pieces: { text: string; term?: Term }[] = [];
  let from = 0;
  for (const { 0: word, 1: term = '', index } of text.matchAll(PATTERN)) {
    if (seen.has(term)) continue;
    seen.add(term);
    pieces.push({ text: text.slice(from, index) }, { text: word, term: term as Term });
    from = index + word.length;
  }
  return [...pieces, { text: text.slice(from) }];
}
