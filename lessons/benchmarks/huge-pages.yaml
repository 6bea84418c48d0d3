format: 1
title: Huge pages, dense and sparse
summary: Fewer faults and TLB misses, or more memory? It depends on how densely the memory is used.
order: 13
story: >
  A program maps a large table, fills some of its pages, and then reads those several times. With
  huge pages, one fault and one entry of the TLB serve 2 MiB. But all 2 MiB are cleared and kept,
  however little of them is used. Linux's manual states both sides and gives no test, so this
  workload is ours.
source:
  title: "“Transparent Hugepage Support”, in the documentation of Linux 6.1"
scenario: huge-pages.scn
views: [reach]
lesson: huge-pages

finding:
  question: >
    A program fills a large table, and reads it again and again. Do huge pages make it faster?
  answer: >
    It takes {before} ms with small pages, and {after} ms with huge ones. But if it uses only one page
    in 512, its RSS is {outcome.sparse_rss.huge} MiB with huge pages, and {outcome.sparse_rss.small} MiB without.
  claim: >
    The source says that huge pages save faults and TLB misses, and can waste memory.
  why:
    direction: >
      It gives no times to compare with.
  chart: time
  row: outcome.time
  expects: lower

method:
  - >
    The source gives no test. So this workload is ours, and nothing is fitted.
  - >
    The TLB has 1,536 entries, and each miss costs the same. A real walk for a huge page is shorter,
    and a real program does more between its accesses. RAM is never fragmented here.

designs:
  small: { label: Small pages, settings: { thp: never } }
  huge: { label: Huge pages, settings: { thp: always } }

sizes:
  quick:
    about: A table of 64 MiB.
    parameters: { mib: 64 }
  published:
    about: A table of 1 GiB. The source names no size.
    parameters: { mib: 1024 }

parameters:
  mib: { label: The table, unit: MiB, min: 2, max: 2048, basis: assumed }
  stride:
    label: It uses one page in
    min: 1
    max: 512
    basis: assumed
    about: For the table; the charts try values of their own.
  passes: { label: Times that it reads them, min: 1, max: 100, basis: assumed }

charts:
  time:
    title: Time to fill and read the table
    about: >
      Small pages cost less as fewer are used. Huge pages must all be cleared, whatever is used.
      So the lines cross.
    sweep: &sweep # Odd numbers spread the pages over all the sets of the TLB.
      parameter: stride
      quick: [1, 3, 7, 15, 31, 127, 511]
      published: [1, 3, 7, 15, 31, 127, 511]
    x: &stride { label: It uses one page in, value: stride, scale: log }
    y: { label: Time, unit: ms, value: end.elapsed * 1000, scale: log }
  rss:
    title: Memory
    about: One write anywhere in a huge page brings in all of it.
    sweep: *sweep
    x: *stride
    y: { label: RSS, unit: MiB, value: end.nr_anon_pages / 256, scale: log }
  faults:
    title: Page faults
    about: One for each page that is used, whatever its size.
    sweep: *sweep
    x: *stride
    y: { label: Faults, value: end.pgfault, scale: log }
  misses:
    title: TLB misses
    about: Once the small pages that are used all fit in the TLB, they miss only while they are filled.
    sweep: *sweep
    x: *stride
    y: { label: Misses, value: end.tlb_misses, scale: log }

tables:
  outcome:
    title: At the end
    about: The source has no figures to compare these with.
    rows:
      time: { label: Time, unit: ms, value: end.elapsed * 1000 }
      faults: { label: Page faults, value: end.pgfault }
      misses: { label: TLB misses, value: end.tlb_misses }
      rss: { label: RSS, unit: MiB, value: end.nr_anon_pages / 256 }
      sparse_rss:
        label: RSS, if it uses one page in 512
        unit: MiB
        value: end.nr_anon_pages / 256
        at: { stride: 512 }
      sparse_time:
        label: Time, if it uses one page in 512
        unit: ms
        value: end.elapsed * 1000
        at: { stride: 512 }
