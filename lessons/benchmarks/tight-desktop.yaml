format: 1
title: The tight desktop
summary: Forty-five programs share too little RAM. Does keeping their code in memory make the desktop faster?
order: 2
story: >
  A desktop has too little RAM for its programs. It starts 45 of them, one after another, and after
  each start it visits every open window. Then it makes six more rounds of visits. Memory soon runs
  out, so each visit waits for pages to come back. In 2009, protecting the pages of running code
  halved the time that this took on a real machine.
source:
  title: Wu Fengguang, Linux commit 8cab4754d2, June 2009
scenario: tight-desktop.scn
views: [lists, watermarks]
lesson: keeping-programs

finding:
  question: >
    A desktop has too little RAM for its 45 programs. Do they wait less for the disk if reclaim
    protects code that is in use?
  answer: >
    With protection there are {fewer|more} major faults.
  claim: >
    The real desktop had 55% fewer.
  why:
    differs: >
      Most of our faults are for heap pages in swap, which protection does not keep. The real
      machine also swapped far less with it, and our model does not predict that.
  chart: major_faults
  row: outcome.major_faults

method:
  - >
    The source does not describe its whole workload. We set the unknowns from its figures before the
    change alone, and froze them. So our figures after the change are the model's prediction.
  - >
    A search chose the programs' sizes, and how much of each a visit uses, to match eight figures of
    the machine without protection. The table “What the workload was fitted to” has them.
  - >
    We tried four kinds of workload, and kept the one that matched those figures best. The others
    lacked pinned window images, or gave each program little code of its own. They predicted from no
    gain to 22%.
  - >
    Protection keeps only code that runs again within one pass of the active list. Here that is the
    shared libraries, whose faults are few. A program's own code waits a whole round for its next
    visit, and is lost either way.
  - >
    We do not know why the real machine gained so much more. It scanned 35 pages for each that it
    freed, and deactivated six times as many as it scanned on the active lists. That points to
    pinned pages that stay on the lists, and to reclaim of whole blocks of frames. Neither is
    modelled: our pinned pages are locked, and so leave the lists.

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
    about: Both the simulated and the real counts are scaled so that “off” ends at 100%. Each step visits every window.
    x: { label: Step, value: n }
    y:
      label: Faults so far
      unit: "%"
      value: 100 * pgmajfault / baseline(end.pgmajfault)
    marks:
      - { label: "Real, off: 100%", design: off, x: 51, y: 100 }
      - { label: "Real, on: 45%", design: on, x: 51, y: 44.53 }
    watch: [pgmajfault]
  swap_ins:
    title: Pages read from swap
    about: Heaps and window images go to swap. Code does not, as its file holds a copy.
    x: { label: Step, value: n }
    y: { label: Pages so far, value: pswpin }
  reads:
    title: What if there is less swapping?
    about: The less of its heap a visit reads, the more of its faults are for code.
    designs: [on]
    sweep: { parameter: reads, quick: [5, 25, 50], published: [5, 25, 50] }
    x: { label: Part of a heap read in a visit, unit: "%", value: reads }
    y:
      {
        label: Major faults saved,
        unit: "%",
        value: 100 * (1 - end.pgmajfault / baseline(end.pgmajfault)),
      }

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
        about: >
          Our files take no time to read, where the real ones came over the network. We assume 0.5 s
          of computing for a start, and 0.15 s for a visit.
      major_faults:
        label: Major faults
        value: end.pgmajfault
        published: { off: 452116, on: 201343 }
        note: >
          They disagree. Protection saves few of ours.
      swap_ins:
        label: Pages read from swap
        value: end.pswpin
        published: { off: 1486615, on: 512238 }
        note: >
          They disagree. The real kernel swapped far less with protection, and ours does not. The
          source does not say why it did.
      oom_kills:
        label: Programs killed for memory
        value: end.oom_kills
        about: None, unless you make the programs larger than RAM and swap together.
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
      most real counts of work by a quarter or more.
    ratio: true
    rows:
      nr_free_pages:
        value: end.nr_free_pages
        published: { off: 1293, on: 3898 }
        note: One reading of a number that keeps moving between the watermarks.
      nr_inactive_anon:
        value: end.nr_inactive_anon
        published: { off: 59956, on: 53460 }
      nr_active_anon:
        value: end.nr_active_anon
        published: { off: 26815, on: 30026 }
      nr_inactive_file:
        value: end.nr_inactive_file
        published: { off: 2657, on: 3218 }
      nr_active_file:
        value: end.nr_active_file
        published: { off: 2019, on: 2806 }
      nr_unevictable:
        value: end.nr_unevictable
        published: { off: 4, on: 4 }
        about: >
          Our pinned window images are locked. The real ones were probably on the anonymous lists.
      nr_mlock:
        value: end.nr_mlock
        published: { off: 4, on: 4 }
      nr_anon_pages:
        value: end.nr_anon_pages
        published: { off: 26706, on: 27859 }
      nr_mapped:
        value: end.nr_mapped
        published: { off: 3542, on: 4469 }
        about: >
          Ours include the locked images.
      nr_file_pages:
        value: end.nr_file_pages
        published: { off: 72232, on: 67681 }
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
        about: >
          Our programs are one process each, with few mappings. RAM is set aside for the rest.
      nr_vmscan_write:
        value: end.nr_vmscan_write
        published: { off: 394776, on: 230839 }
      pgpgin:
        value: end.pgpgin
        published: { off: 5954683, on: 2057175 }
        about: >
          In KiB, and all swap, as the files come over the network.
      pgpgout:
        value: end.pgpgout
        published: { off: 1578276, on: 922744 }
        note: In KiB, and all swap here.
      pswpin:
        value: end.pswpin
        published: { off: 1486615, on: 512238 }
      pswpout:
        value: end.pswpout
        published: { off: 394568, on: 230685 }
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
        about: >
          Protection nearly doubled the real count, as a spared page is looked at again.
      pgsteal:
        value: end.pgsteal
        published: { off: 3408378, on: 1660208 }
      pgscan_kswapd:
        value: end.pgscan_kswapd
        published: { off: 60060539, on: 47219009 }
        about: >
          The real kernel scanned 35 to 50 pages for each that it freed.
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
