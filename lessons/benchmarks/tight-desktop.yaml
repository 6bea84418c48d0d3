format: 1
title: The tight desktop
summary: Forty-five programs share too little RAM. Does keeping their code in memory make the desktop faster?
order: 2
story: >
  A desktop has too little RAM for its programs. It starts 45 of them, one after another, and after
  each start it visits every open window. Then it makes six more rounds of visits. Memory soon runs
  out, so each visit waits for pages to come back from disk. In 2009, protecting the pages of
  running code halved the time that this took on a real machine. The record does not say how large
  the programs were, so their sizes here are guesses. With these guesses, the simulator gains far
  less. Can you find sizes at which it gains more?
source:
  title: Wu Fengguang, Linux commit 8cab4754d2, June 2009
scenario: tight-desktop.scn
views: [lists, watermarks]

designs:
  off: { label: Protection off, settings: { exec_protect: off } }
  on: { label: Protection on, settings: { exec_protect: on } }

sizes:
  quick:
    about: An eighth of the RAM, the swap and every program.
    parameters: { scale: 8 }
  published:
    about: 474 MiB of RAM and 1023 MiB of swap.
    parameters: { scale: 1 }

parameters:
  programs: { label: Programs, min: 1, max: 80, basis: published }
  rounds: { label: Rounds of visits at the end, min: 0, max: 30, basis: published }
  code: { label: Code of each program, unit: pages, min: 64, max: 8192, basis: fitted }
  libs: { label: Libraries that all share, unit: pages, min: 64, max: 32768, basis: fitted }
  heap: { label: Heap of each program, unit: pages, min: 64, max: 4096, basis: fitted }
  pixmaps: { label: Images of each window, unit: pages, min: 64, max: 4096, basis: fitted }
  pinned: { label: Part of those pinned in RAM, unit: "%", min: 0, max: 99, basis: fitted }
  share: { label: A visit uses one page of code in, min: 1, max: 64, basis: fitted }
  reads: { label: Part of a heap read in a visit, unit: "%", min: 1, max: 100, basis: fitted }
  writes: { label: Part of that changed, unit: "%", min: 1, max: 100, basis: fitted }
  redraw: { label: Part of a window redrawn, unit: "%", min: 0, max: 100, basis: fitted }
  data: { label: Files read at each start, unit: pages, min: 64, max: 8192, basis: assumed }

charts:
  progress:
    title: Time taken
    about: A step starts one program and visits every window. The last steps only visit.
    x: { label: Step, value: n }
    y: { label: Time so far, unit: s, value: elapsed }
    published:
      off:
        [
          [1, 0.02],
          [2, 0.75],
          [3, 2.02],
          [4, 3.36],
          [5, 5.26],
          [6, 7.12],
          [7, 9.22],
          [8, 13.58],
          [9, 15.87],
          [10, 18.63],
          [11, 21.16],
          [12, 26.24],
          [13, 28.72],
          [14, 32.15],
          [15, 39.66],
          [16, 43.16],
          [17, 48.65],
          [18, 53.31],
          [19, 58.60],
          [20, 65.77],
          [21, 70.76],
          [22, 76.15],
          [23, 86.32],
          [24, 92.21],
          [25, 103.79],
          [26, 113.84],
          [27, 124.40],
          [28, 137.41],
          [29, 155.53],
          [30, 179.85],
          [31, 224.49],
          [32, 248.44],
          [33, 282.62],
          [34, 323.72],
          [35, 363.99],
          [36, 394.21],
          [37, 435.14],
          [38, 463.05],
          [39, 503.75],
          [40, 554.00],
          [41, 615.48],
          [42, 693.03],
          [43, 759.90],
          [44, 937.90],
          [45, 1109.75],
          [46, 1399.05],
          [47, 1524.64],
          [48, 1684.31],
          [49, 1874.04],
          [50, 2115.12],
          [51, 2369.02],
        ]
      on:
        [
          [1, 0.02],
          [2, 0.76],
          [3, 1.88],
          [4, 3.17],
          [5, 4.89],
          [6, 6.47],
          [7, 8.16],
          [8, 12.55],
          [9, 14.57],
          [10, 17.06],
          [11, 18.90],
          [12, 23.48],
          [13, 26.52],
          [14, 29.65],
          [15, 36.12],
          [16, 39.27],
          [17, 42.56],
          [18, 47.03],
          [19, 52.05],
          [20, 55.42],
          [21, 61.47],
          [22, 67.11],
          [23, 75.15],
          [24, 79.70],
          [25, 88.48],
          [26, 96.51],
          [27, 102.19],
          [28, 114.93],
          [29, 125.02],
          [30, 135.11],
          [31, 154.50],
          [32, 162.09],
          [33, 173.29],
          [34, 188.21],
          [35, 199.93],
          [36, 206.95],
          [37, 224.49],
          [38, 234.11],
          [39, 248.59],
          [40, 276.27],
          [41, 304.39],
          [42, 342.01],
          [43, 388.58],
          [44, 508.47],
          [45, 587.57],
          [46, 758.16],
          [47, 830.03],
          [48, 900.03],
          [49, 993.91],
          [50, 1081.89],
          [51, 1161.99],
        ]
  major_faults:
    title: Major faults
    about: Each one stops a program until the disk has answered.
    x: { label: Step, value: n }
    y: { label: Major faults so far, value: pgmajfault }
  swap_ins:
    title: Pages read from swap
    about: Heaps and window images go to swap. Code does not, as its file holds a copy.
    x: { label: Step, value: n }
    y: { label: Pages so far, value: pswpin }
  redraw:
    title: How much depends on the redrawing?
    about: The more of its window a visit redraws, the more pages compete with the code.
    sweep: { parameter: redraw, quick: [12, 25, 50, 75, 100], published: [12, 25, 50, 75, 100] }
    x: { label: Part of a window redrawn, unit: "%", value: redraw }
    y: { label: Major faults, value: end.pgmajfault, scale: log }

tables:
  outcome:
    title: What protection changed
    ratio: true
    rows:
      time:
        label: Time taken
        unit: s
        value: end.elapsed
        published: { off: 2369.02, on: 1161.99 }
        note: >
          They disagree: protection saves 5% here, not half. Of our time, 218 s is computing that we
          assume: 0.5 s for a start, and 0.15 s for a visit.
      major_faults:
        label: Major faults
        value: end.pgmajfault
        published: { off: 452116, on: 201343 }
        note: >
          They disagree. Protection puts off the first wave of faults. But once the windows in use
          no longer fit in RAM, code is lost with it or without it. With a quarter of each window
          redrawn, it saves about 30% of the faults.
      swap_ins:
        label: Pages read from swap
        value: end.pswpin
        published: { off: 1486615, on: 512238 }
        note: >
          They disagree. The real kernel swapped far less with protection, and ours does not. The
          source does not say why it did.
      file_reads:
        label: Pages read from files
        value: end.pgpgin / 4 - end.pswpin
        note: >
          86,784 are read for the first time. The rest are code that was evicted, and the pages read
          around it. Protection saves a tenth of those.
      oom_kills:
        label: Programs killed for memory
        value: end.oom_kills
        note: None, unless you make the programs larger than RAM and swap together.
  fitted:
    title: What the workload was fitted to
    about: >
      Only the first column was used. The second is the model's prediction. At the quick size, our
      figures here are multiplied by its scale.
    rows:
      memory:
        label: Anonymous and shared pages, in RAM or swap
        value: programs * (heap + pixmaps)
        published: { off: 181963 }
        fit: true
        about: The anonymous lists and the swap in use, less the swap cache, which is in both.
      heaps:
        label: Heap pages in RAM
        value: end.nr_anon_pages * scale
        published: { off: 26706, on: 27859 }
        fit: true
      files:
        label: Pages on the file lists
        value: (end.nr_active_file + end.nr_inactive_file) * scale
        published: { off: 4676, on: 6024 }
        fit: true
      mapped:
        label: Mapped pages of files
        value: (end.nr_mapped - end.nr_mlock) * scale
        published: { off: 3542, on: 4469 }
        fit: true
      faults:
        label: Major faults
        value: end.pgmajfault * scale
        published: { off: 452116, on: 201343 }
        fit: true
      swap_ins:
        label: Pages read from swap
        value: end.pswpin * scale
        published: { off: 1486615, on: 512238 }
        fit: true
      swap_outs:
        label: Pages written to swap
        value: end.pswpout * scale
        published: { off: 394568, on: 230685 }
        fit: true
      file_reads:
        label: Pages evicted, less those read from swap
        value: (end.pgsteal - end.pswpin) * scale
        published: { off: 1921763, on: 1147970 }
        fit: true
        about: Mostly pages of files. The real ones came over the network, and no counter has them.
  vmstat:
    title: /proc/vmstat at the end
    about: >
      Where the real kernel counted each zone of memory apart, the zones are added up. Protection cut
      most real counts of work by a quarter or more. It cuts most of ours by about 5%.
    ratio: true
    rows:
      nr_free_pages:
        value: end.nr_free_pages
        published: { off: 1293, on: 3898 }
        note: One reading of a number that keeps moving between the watermarks.
      nr_inactive_anon:
        value: end.nr_inactive_anon
        published: { off: 59956, on: 53460 }
        note: Heaps and shared memory fill most of RAM in both.
      nr_active_anon:
        value: end.nr_active_anon
        published: { off: 26815, on: 30026 }
        note: >
          Our two anonymous lists end up equal. The real inactive one was about twice the longer.
      nr_inactive_file:
        value: end.nr_inactive_file
        published: { off: 2657, on: 3218 }
        note: Little room is left for files in both.
      nr_active_file:
        value: end.nr_active_file
        published: { off: 2019, on: 2806 }
        note: Protection lengthened the real list. Ours ends up tiny either way.
      nr_unevictable:
        value: end.nr_unevictable
        published: { off: 4, on: 4 }
        note: Our workload locks no pages.
      nr_mlock:
        value: end.nr_mlock
        published: { off: 4, on: 4 }
      nr_anon_pages:
        value: end.nr_anon_pages
        published: { off: 26706, on: 27859 }
        note: Our heaps are guesses, and fewer of their pages are in RAM.
      nr_mapped:
        value: end.nr_mapped
        published: { off: 3542, on: 4469 }
        note: >
          Our programs keep their shared memory mapped. Most of the real machine's cached pages were
          not mapped.
      nr_file_pages:
        value: end.nr_file_pages
        published: { off: 72232, on: 67681 }
        note: Mostly shared memory here, and probably there too.
      nr_dirty:
        value: end.nr_dirty
        published: { off: 1, on: 0 }
      nr_writeback:
        value: end.nr_writeback
        published: { off: 123, on: 19 }
      nr_slab_unreclaimable:
        value: end.nr_slab_unreclaimable
        published: { off: 11405, on: 10665 }
        note: >
          Most of the kernel's own objects are not modelled. RAM is set aside for them instead.
      nr_page_table_pages:
        value: end.nr_page_table_pages
        published: { off: 8106, on: 7864 }
        note: Our programs are one process each, with only four mappings.
      nr_vmscan_write:
        value: end.nr_vmscan_write
        published: { off: 394776, on: 230839 }
        note: Pages that reclaim wrote out. Protection cut the real count by 40%, and ours by 4%.
      pgpgin:
        value: end.pgpgin
        published: { off: 5954683, on: 2057175 }
        note: >
          In KiB. The real figure is nearly all swap, as that machine's files came over the network.
          More than half of ours is files.
      pgpgout:
        value: end.pgpgout
        published: { off: 1578276, on: 922744 }
        note: In KiB, and all swap here.
      pswpin:
        value: end.pswpin
        published: { off: 1486615, on: 512238 }
        note: >
          Without protection, ours is a third of the real count even with whole windows redrawn.
      pswpout:
        value: end.pswpout
        published: { off: 394568, on: 230685 }
        note: >
          We write more pages than we read back. The real machine read back two to four for each
          that it wrote.
      pgalloc:
        value: end.pgalloc
        published: { off: 7046909, on: 3366950 }
      pgfree:
        value: end.pgfree
        published: { off: 7048396, on: 3371118 }
      pgactivate:
        value: end.pgactivate
        published: { off: 2036343, on: 1471492 }
      pgdeactivate:
        value: end.pgdeactivate
        published: { off: 2189691, on: 1612829 }
        note: >
          The real count is far above pgrefill. That suggests reclaim of whole blocks of frames,
          which is not modelled.
      pgfault:
        value: end.pgfault
        published: { off: 3702176, on: 3100702 }
        note: Our programs are far simpler than real ones.
      pgmajfault:
        value: end.pgmajfault
        published: { off: 452116, on: 201343 }
      pgrefill:
        value: end.pgrefill
        published: { off: 346569, on: 660830 }
        note: >
          Protection nearly doubled the real count, as a spared page is looked at again. Ours rises
          by 2%.
      pgsteal:
        value: end.pgsteal
        published: { off: 3408378, on: 1660208 }
      pgscan_kswapd:
        value: end.pgscan_kswapd
        published: { off: 60060539, on: 47219009 }
        note: >
          The real kernel scanned 35 to 50 pages for each that it freed. Ours scans fewer than 3.
      pgscan_direct:
        value: end.pgscan_direct
        published: { off: 57803261, on: 37187706 }
      kswapd_steal:
        value: end.kswapd_steal
        published: { off: 2889797, on: 1448082 }
      pageoutrun:
        value: end.pageoutrun
        published: { off: 43459, on: 21562 }
      allocstall:
        value: end.allocstall
        published: { off: 9653, on: 4032 }
        note: Times that a program had to reclaim memory itself.
      pgrotated:
        value: end.pgrotated
        published: { off: 384216, on: 228631 }
        note: About one for each page written out, in both.
