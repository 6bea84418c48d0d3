format: 1
title: The file server
summary: A huge file streams through the page cache. Does the shell's code stay in memory?
order: 1
story: >
  A server reads a file far larger than its RAM. Each read overlaps the one before, so a tenth of
  the pages are used twice and join the active list. They slowly push out everything else there,
  even the code of a shell that runs now and then. The shell must then wait for the disk: a major
  fault. Since 2009, Linux protects code that is in use by giving it another pass of the active list.
  This is the test that argued for that change.
source:
  title: Wu Fengguang, Linux commit 8cab4754d2, June 2009
scenario: file-server.scn
views: [lists, watermarks]
lesson: keeping-programs

finding:
  question: >
    Reading a huge file can push a shell's code out of RAM. Does it help if reclaim protects code
    that is in use?
  answer: >
    With protection the shell takes {after} major faults, against {before} without it.
  claim: >
    The real shell took 3 with protection, and 50 without.
  why:
    agrees: >
      Code that has run lately gets a second chance before it is evicted.
  chart: major_faults
  row: outcome.major_faults

method:
  - >
    The source does not describe its whole workload. We set the unknowns from its figures before the
    change alone, and froze them. So our figures after the change are the model's prediction.
  - >
    Without protection, the real machine ended with 284 mapped pages, so our shell runs that many.
    Its pause is the one that comes nearest to the 50 faults. The reader's pause gives the reads the
    284 seconds that they took. The size of the libraries is assumed.
  - >
    The gain depends on the shell's pause. The chart “When does protection matter?” shows it for
    many.

designs:
  off: { label: Protection off, settings: { exec_protect: off } }
  on: { label: Protection on, settings: { exec_protect: on } }

sizes:
  quick:
    about: A sixteenth of the RAM and of the reads, over the same 284 seconds.
    parameters: { scale: 16 }
  published:
    about: 100,001 reads, with 1820 MiB of RAM for pages.
    parameters: { scale: 1, interval: 10 }

parameters:
  interval:
    label: The shell runs every
    unit: s
    min: 1
    max: 280
    basis: fitted
    about: At each size, it comes nearest to the real faults without protection.
  hot:
    label: Code that it runs
    unit: pages
    min: 1
    max: 2000
    basis: fitted
    about: As many as were still mapped at the end, without protection.
  overlap:
    label: Overlap of the reads
    unit: pages
    min: 0
    max: 100
    basis: published
    about: Each read starts 100 pages after the last.

# Rates are taken over the last third of the reads, when the lists have long since settled.
formulas:
  settled: sample[100].elapsed - sample[67].elapsed
  inactive_scans: >
    sample[100].pgscan_kswapd + sample[100].pgscan_direct
    - sample[67].pgscan_kswapd - sample[67].pgscan_direct
  active_scans: sample[100].pgrefill - sample[67].pgrefill
  demoted: sample[100].pgdeactivate - sample[67].pgdeactivate
  I: end.nr_inactive_file / (inactive_scans / settled)
  A: end.nr_active_file / (active_scans / settled)

charts:
  major_faults:
    title: Major faults during the reads
    about: Where a line jumps, the shell has found that its code was evicted.
    x: { label: Time, unit: s, value: elapsed }
    y: { label: Major faults so far, value: pgmajfault - begin.pgmajfault }
    marks:
      - { label: "Real, off: 50", design: off, x: 284, y: 50 }
      - { label: "Real, on: 3", design: on, x: 284, y: 3 }
    watch: &read [pgpgin] # the start of a major fault, as only the shell's files are on the disk
  window:
    title: When does protection matter?
    about: >
      A page takes I seconds to cross the inactive list, and A to cross the active one. With a
      pause shorter than I, the code is safe anyway. With one longer than I + A, it is lost anyway.
    sweep:
      parameter: interval
      quick: [2, 5, 12, 30, 60, 90, 140]
      published: [5, 10, 30, 60, 90]
    x: { label: The shell runs every, unit: s, value: interval, scale: log }
    y: { label: Major faults during the reads, value: end.pgmajfault - begin.pgmajfault }
    watch: *read
    band: { label: I to I + A, design: on, from: I, to: I + A }
  lists:
    title: The two file lists
    about: Reclaim leaves the active list alone until it is longer than the inactive one.
    designs: [on]
    x: { label: Time, unit: s, value: elapsed }
    y: { label: Pages }
    lines:
      - { label: active, value: nr_active_file }
      - { label: inactive, value: nr_inactive_file }
  mapped:
    title: Mapped file pages
    about: Libraries that nobody uses go either way. Protection keeps only the code that runs.
    x: { label: Time, unit: s, value: elapsed }
    y: { label: Pages, value: nr_mapped }

tables:
  outcome:
    title: What protection changed
    rows:
      major_faults:
        label: Major faults during the reads
        value: end.pgmajfault - begin.pgmajfault
        published: { off: 50, on: 3 }
        fit: true
        about: >
          The first count was fitted, and the second is the prediction. The real runs also used two
          different kernels.
      major_faults_with_restore:
        label: The same, until the shell is restored
        value: restore.pgmajfault - begin.pgmajfault
        published: { off: 91, on: 61 }
        note: >
          Protection does not save pages that nobody uses, so both designs must read those back. Our
          shell is assumed to need more of them than the real one did.
      deactivated:
        label: Pages moved to the inactive list
        value: end.pgdeactivate - begin.pgdeactivate
        published: { off: 772776, on: 776271 }
        note: >
          Within 1%. A million pages are read twice, and all of them come back down except the half
          of RAM that the active list keeps.
      list_ratio:
        label: Inactive pages for each active one
        value: end.nr_inactive_file / end.nr_active_file
        published: { off: 1.009, on: 1.008 }
        about: >
          The same: reclaim takes from the active list only while it is the longer one.
      scan_ratio:
        label: Pages freed for each one deactivated
        value: (sample[100].pgfree - sample[67].pgfree) / demoted
        published: { on: 20.8 }
        about: >
          They disagree. One page in ten is read twice, so eviction alone gives 10. The real machine
          freed about 108 more pages for each read, probably the test program's own buffer.
      inactive_lap:
        label: I, one pass of the inactive list
        unit: s
        value: I
        published: { on: 3.5 }
        about: >
          The list's length over the rate at which it is scanned. The source took that rate from all
          pages freed, which is about twice too fast.
      active_lap:
        label: A, one pass of the active list
        unit: s
        value: A
        published: { on: 77 }
        about: >
          Ten times I here. The source multiplied its own I by about 20, so its two errors nearly
          cancel.
      time:
        label: Time for the reads
        unit: s
        value: sample[100].elapsed - begin.elapsed
        published: { on: 284.2 }
        about: >
          No test of the model: the reader's pause was fitted to the published time.
  begin:
    title: "Begin: as the reads start"
    rows:
      nr_mapped:
        value: begin.nr_mapped
        published: { off: 2479, on: 2481 }
        note: Close only because of the size that we assume for the shell's libraries.
      nr_active_file:
        value: begin.nr_active_file
        published: { off: 2344, on: 2237 }
        note: The real machine had booted and run other programs. Ours has only started a shell.
      nr_inactive_file:
        value: begin.nr_inactive_file
        published: { off: 9659, on: 8694 }
        note: The real figure was also taken a little after the reads began.
      pgmajfault:
        value: begin.pgmajfault
        published: { off: 210, on: 630 }
        note: The real faults are those of booting, with two kernels that read ahead differently.
      pgdeactivate:
        value: begin.pgdeactivate
        published: { off: 0, on: 0 }
      pgfree:
        value: begin.pgfree
        published: { off: 579643, on: 574299 }
        note: Freed while the real machine booted.
  end:
    title: "End: as the reads stop"
    rows:
      nr_mapped:
        value: end.nr_mapped
        published: { off: 284, on: 275 }
        fit: true
        about: >
          Most mapped pages are gone in both. Ours are just the code that the shell keeps running.
      nr_active_file:
        value: end.nr_active_file
        published: { off: 232010, on: 231976 }
        note: Within 1%, as our RAM was set to what the real machine had left for pages.
      nr_inactive_file:
        value: end.nr_inactive_file
        published: { off: 234142, on: 233914 }
        note: Within 1% too.
      pgmajfault:
        value: end.pgmajfault
        published: { off: 260, on: 633 }
        note: These include the faults from before the reads. The first table takes those away.
      pgdeactivate:
        value: end.pgdeactivate
        published: { off: 772776, on: 776271 }
        note: Within 1%. A second real run with protection gave 771,918.
      pgfree:
        value: end.pgfree
        published: { off: 20917184, on: 20933042 }
        note: The file has only 10 million pages, so eviction cannot explain 20 million frees.
  restore:
    title: "Restore: once the shell has been used again"
    rows:
      nr_mapped:
        value: restore.nr_mapped
        published: { off: 379, on: 370 }
        note: About 100 pages come back in both, but our number is assumed.
      nr_active_file:
        value: restore.nr_active_file
        published: { off: 232159, on: 232154 }
      nr_inactive_file:
        value: restore.nr_inactive_file
        published: { off: 234371, on: 234524 }
      pgmajfault:
        value: restore.pgmajfault
        published: { off: 301, on: 691 }
        note: Our shell's pages lie far apart, so nearly each one takes a fault of its own.
      pgdeactivate:
        value: restore.pgdeactivate
        published: { off: 774888, on: 777183 }
        note: >
          The real machine did more between its last two rows: its reads had not quite ended.
      pgfree:
        value: restore.pgfree
        published: { off: 20967849, on: 20958453 }
        note: Still less than half, for the same reason.
