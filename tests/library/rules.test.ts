// Rules of Linux 6.1 that the recorder cannot ask about. Each is worked from its source.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { run } from '../support/run.ts';

const FOLDER = 'tests/cases/scenarios';

async function expectMet(text) {
  expect(text).toContain('expect');
  expect((await run(text)).failures).toEqual([]);
}

test.each(readdirSync(FOLDER).filter((name) => !name.startsWith('slow-')))('%s holds', (name) =>
  expectMet(readFileSync(`${FOLDER}/${name}`, 'utf8')),
);

test.each(
  Object.entries({
    'mprotect brings in the locked pages before a hole, and still fails': `spawn p
      p: mmap a 4p r; p: mlock a; p: munmap a[2]; p: mprotect a rw
      expect status == ENOMEM; expect faults == 2; p: expect rss == 2; expect nr_mlock == 2`,
    'mprotect leaves shared the locked pages that were writable already': `spawn p
      p: mmap a 3p rw; p: mlock a; p: mprotect a[0] r; p: mprotect a[2] r; p: fork c
      p: mprotect a rw; expect cow_copies == 2; p: expect mapcount a[1] == 2`,
    'mprotect populates neither shared nor unlocked memory': `file f 2p; spawn p
      p: mmap a 2p r; p: mprotect a rw; p: expect rss == 0
      p: mmap s 2p r shared file=f; p: mlock s; p: mprotect s rw; expect faults == 0`,
    'a locked mapping that moves as it grows is brought in': `spawn p
      p: mmap wall 1p r; p: mmap a 2p rw; p: mlock a; p: mremap b a 5p
      p: expect rss == 5; expect nr_mlock == 5; p: write b; expect faults == 0`,
    'growing locked memory past the end of its file is no error': `file f 3p; spawn p
      p: mmap a 2p r file=f; p: mlock a; p: mremap b a 6p
      expect status == ok; expect nr_mlock == 3`,
    'mlock fails past the end of a file, and on PROT_NONE, whose frames it still locks': `file f 1p
      spawn p; p: mmap a 2p r file=f; p: mlock a; expect status == ENOMEM; expect nr_mlock == 1
      p: mmap b 2p rw; p: write b[1]; p: mprotect b none; p: mlock b
      expect status == ENOMEM; expect nr_mlock == 2`,
    'mlock with no frames to be had gives EAGAIN': `set overcommit always; set ram 32p; set swap 0; spawn p oom_disable
      p: mmap a 64p rw; p: mlock a; expect status == EAGAIN`,
    'a shrinking brk takes any mapping in its way': `spawn p; p: brk h 4p; p: munmap h[2:4]
      p: mmap m 1p r at=0x8003000; p: brk h 2p; expect status == ok; p: expect vmas == 1`,
    'remap_file_pages maps its pages at once': `file f 8p; spawn p; p: mmap a 2p r shared file=f
      p: remap_file_pages a 5p; p: expect rss == 2; p: read a; expect faults == 0`,
    'it does in a nonlinear VMA too, and only as far as the file goes': `set era 2.6.34; file f 8p
      spawn p; p: mmap a 2p r shared file=f; p: remap_file_pages a 7p
      expect status == ok; p: expect rss == 1; p: expect value a[0] == 8`,
    'it crosses no hole, and no change of permissions or of file': `file f 8p; file g 8p; spawn p
      p: mmap a 7p rw shared file=f at=0x100000; p: munmap a[1]; p: mprotect a[3] r
      p: mmap b 1p rw shared file=g at=0x106000
      p: remap_file_pages a[0:3] 0; expect status == EINVAL
      p: remap_file_pages a[2:4] 0; expect status == EINVAL
      p: remap_file_pages a[5:7] 0; expect status == EINVAL`,
    'it keeps to cache colours, and to a lock': `set cache_colour 16K; file f 8p; spawn p
      p: mmap a 2p r shared file=f; p: mlock a; p: remap_file_pages a 1p; expect status == EINVAL
      p: remap_file_pages a 4p; expect status == ok; p: expect list a == unevictable`,
    "a peek's fault counts for the tracer, and brings PROT_NONE back from swap": `spawn p
      p: mmap a 1p rw; p: write a 7; p: mprotect a none; spawn q; reclaim all; q: ptrace p a
      expect status == ok; expect faults == 1; p: expect value a == 7`,
    'on MIPS a write-only page stays unreadable once it is in the TLB': `set arch mips32; spawn p
      p: mmap w 1p w; p: write w 7; expect status == ok; p: read w; expect status == SIGSEGV
      p: write w 8; expect faults == 0; p: mprotect w r; p: read w; expect status == ok`,
    'on MIPS an execute-only page can be read once it is present': `set arch mips32; file f 1p
      spawn p; p: mmap x 1p x file=f; p: fetch x; p: read x; expect status == ok`,
    'on RISC-V an execute-only page stays unreadable once it is in the TLB': `set arch riscv64
      file f 1p; spawn p; p: mmap x 1p x file=f; p: fetch x; expect status == ok
      p: read x; expect status == SIGSEGV; p: fetch x; expect faults == 0`,
    'x86 maps an absent page before it refuses to run it': `file f 1p; spawn p
      p: mmap a 1p r file=f; p: fetch a; expect status == SIGSEGV; expect faults == 1
      p: expect rss == 1`,
    'ARM refuses at once': `set arch arm64; file f 1p; spawn p; p: mmap a 1p r file=f; p: fetch a
      expect status == SIGSEGV; p: expect rss == 0`,
    'root may use page 0 and move a mapping there, until it becomes a user': `spawn p uid=0
      p: mmap a 2p rw; p: write a 7; p: mremap z a 2p at=0x0; p: fork c; reclaim all
      c: read z; c: expect value z == 7; c: setuid 1000; c: mmap y 1p r at=0x0
      expect status == EPERM; c: write z 8; expect status == ok`,
    "a split's first cut stays when its second finds no memory": `spawn p; p: mmap a 3p rw
      fail 2; p: munmap a[1]; expect status == ENOMEM; p: expect vmas == 2`,
  }),
)('%s', (_, text) => expectMet(text.replaceAll('; ', '\n')));
