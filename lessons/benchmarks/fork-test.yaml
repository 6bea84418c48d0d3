format: 1
title: The fork test
summary: Hundreds of processes share one large heap. What does it cost to know who maps each page?
order: 3
story: >
  A process fills half of a 1 GiB machine. Then, level after level, every process forks and reads
  the whole heap. Nobody writes, so no page is copied. Only the kernel's own records grow. Linux 2.4
  had no reverse map. Early 2.6 listed every PTE of every page in a pte_chain. Andrea Arcangeli
  wrote this test in 2004, to show that his anon_vma was as cheap as having no reverse map at all.
source:
  title: Andrea Arcangeli, “2.6.5-rc1-aa1”, a mail of 17 March 2004
scenario: fork-test.scn
views: [rmap, memory]
lesson: anon-vma-or-anonmm

finding:
  question: >
    Processes share one large heap. How many fit in RAM with a pte_chain for each page, and how many
    with anon_vma?
  answer: >
    RAM holds {before} processes at once with pte_chain, and {after} with anon_vma.
  claim: >
    The source counts processes started in all, of which some exit early: pte_chain failed to start
    256, and anon_vma started 512.
  why:
    direction: >
      Our scheduler lets other numbers exit early, so here pte_chain gets to 256, and anon_vma
      misses 512.
  chart: capacity
  row: memory.alive_9
  before: pte_chain
  after: anon_vma
  expects: higher

method:
  - >
    The mail gives its program, so there is little to set. As there, a process whose fork fails
    exits. The four CPUs follow from the times before the change.
  - >
    Level 8 makes 256 processes, and level 9 makes 512. But some exit before the last are born. The
    mail's outcome needs more than 223 of level 8's alive at once, and at most about 480 of level 9's. Our
    scheduler takes plain turns, and keeps fewer alive with pte_chain, whose forks are slow, and
    more with anon_vma.
  - >
    We tried to make pte_chain fail at level 8 by letting the kernel keep more RAM. Then anon_vma
    fails sooner too, so no amount gives both of the mail's levels.

designs:
  none: { label: No reverse map, settings: { rmap: none } }
  pte_chain: { label: pte_chain, settings: { rmap: pte_chain } }
  anon_vma: { label: anon_vma, settings: { rmap: anon_vma } }

sizes:
  quick:
    about: A heap of 32 MiB in 64 MiB of RAM, with just as many processes.
    parameters: { scale: 16 }
  published:
    about: A heap of 512 MiB in 1 GiB of RAM. It takes a minute or two.
    parameters: { scale: 1 }

parameters:
  levels:
    label: Levels of forking
    min: 1
    max: 10
    basis: published
    about: Each level doubles the processes. The mail tried 6 to 9. The answer is always of level 9.
  stay:
    label: Keep every process alive
    min: 0
    max: 1
    basis: published
    about: With 0, a process exits once it and its children have finished. With 1, none exits.
  cores:
    label: CPUs
    min: 1
    max: 64
    basis: fitted
    about: The real runs used about 3.5 seconds of CPU time each second.
  kernel:
    label: RAM that the kernel keeps
    unit: MiB
    min: 0
    max: 400
    basis: assumed
    about: Of the published size's 1 GiB.

formulas:
  tables: nr_page_table_pages / 256
  objects: nr_slab_unreclaimable / 256
  heap: nr_anon_pages / 256

charts:
  capacity:
    title: The kernel's own RAM
    about: A line ends where a fork finds no memory. A smaller machine's MiB are scaled up.
    designs: [pte_chain, anon_vma]
    x: { label: Processes alive at once, value: peak_processes }
    y:
      label: Page tables and reverse map
      unit: MiB
      value: (peak_page_table_pages + peak_slab_pages) * scale / 256
    marks:
      - { label: "Real: 400", design: anon_vma, x: 400, y: 400 }
      - { label: "Real: under 256", design: pte_chain, x: 256 }
    watch: [peak_processes]
  ram_pte_chain:
    title: Where the RAM goes with pte_chain
    about: Each fork adds page tables, and about as much again in chains. Each exit frees both.
    designs: [pte_chain]
    stack: true
    x: { label: Time, unit: s, value: elapsed }
    y: { label: RAM, unit: MiB }
    lines:
      - { label: heap, value: heap }
      - { label: page tables, value: tables }
      - { label: chains and VMAs, value: objects }
      - { label: free, value: nr_free_pages / 256 }
  ram_anon_vma:
    title: Where the RAM goes with anon_vma
    about: Only the page tables grow. The reverse map is too small to see.
    designs: [anon_vma]
    stack: true
    x: { label: Time, unit: s, value: elapsed }
    y: { label: RAM, unit: MiB }
    lines:
      - { label: heap, value: heap }
      - { label: page tables, value: tables }
      - { label: lists and VMAs, value: objects }
      - { label: free, value: nr_free_pages / 256 }
  alive:
    title: Most processes alive at once
    about: >
      Some may exit before the last are born. How many do is up to the scheduler. At level 9, the
      limit is the RAM.
    sweep: &levels { parameter: levels, quick: [6, 7, 8, 9], published: [6, 7, 8, 9] }
    x: { label: Level, value: levels }
    y: { label: Processes, value: end.peak_processes }
  failures:
    title: Forks that found no memory
    about: >
      In the mail, pte_chain first failed at level 8, and anon_vma did not fail even at 9. Each
      failure ends a process.
    sweep: *levels
    x: { label: Level, value: levels }
    y: { label: Failed forks, value: end.failed_forks }
  system:
    title: Time in the kernel
    about: >
      With pte_chain, every fork and exit must edit the chain of every page. A run whose forks fail
      does less work.
    sweep: *levels
    x: { label: Level, value: levels }
    y: { label: System time, unit: s, value: end.system }
    published:
      none: [[6, 10.91], [7, 21.215]]
      pte_chain: [[6, 17.959], [7, 38.249]]
      anon_vma: [[6, 11.883], [7, 22.098]]

tables:
  memory:
    title: When does memory run out?
    about: >
      The mail gives only the 1 GiB of RAM. We infer PAE, since the page tables could not reach
      400 MiB without it. We infer page tables in high memory, which doubles the size of a chain's
      slots: otherwise level 8 would always fit. We assume cache lines of 128 bytes, and no swap.
    rows:
      highest_level:
        label: Highest level with no failed fork
        value: end.failed_forks
        last_zero: failures
        published: { pte_chain: 7, anon_vma: 9 }
        note: >
          They disagree, in both directions. RAM holds 223 processes with pte_chain, and 477 with
          the others. So the result depends on how many exit early, which is up to the scheduler.
          Ours is not Linux's.
      alive_8:
        label: Most processes alive, of level 8's 256
        value: end.peak_processes
        at: { levels: 8 }
        note: >
          Our pte_chain fits only because many of its processes are not alive at its peak. Keep
          every process alive, and it fails at level 8, as in the mail.
      alive_9:
        label: Most processes alive, of level 9's 512
        value: end.peak_processes
        at: { levels: 9 }
        about: >
          All three fill the RAM, but pte_chain does so with fewer than half as many processes.
      tables_9:
        label: Page tables at level 9
        unit: MiB
        value: end.peak_page_table_pages / 256
        at: { levels: 9 }
        published: { anon_vma: 400 }
        about: >
          The mail says “around 400m”, so about 400 processes were alive at once.
      objects_9:
        label: Reverse map and VMAs at level 9
        unit: MiB
        value: end.peak_slab_pages / 256
        at: { levels: 9 }
        about: The chains take more room than the page tables whose entries they list.
  times:
    title: How long does it take?
    about: >
      Each published time is the mean of the mail's two runs, on Linux 2.4.21, 2.6.2 and Arcangeli's
      own 2.6.5. Our costs are guesses for a faster PC, so compare the ratios.
    ratio: { of: pte_chain, to: anon_vma }
    rows:
      system_6:
        label: System time at level 6
        unit: s
        value: end.system
        at: { levels: 6 }
        published: { none: 10.91, pte_chain: 17.959, anon_vma: 11.883 }
        note: >
          The order agrees: anon_vma costs about as little as no reverse map. But our pte_chain is
          too slow beside them.
      system_7:
        label: System time at level 7
        unit: s
        value: end.system
        at: { levels: 7 }
        published: { none: 21.215, pte_chain: 38.249, anon_vma: 22.098 }
        note: >
          Both ratios grow with the level, and ours grows too fast. An exit must search each page's
          chain, and the chains are now twice as long.
      user_6:
        label: User time at level 6
        unit: s
        value: end.user
        at: { levels: 6 }
        published: { none: 11.23, pte_chain: 10.087, anon_vma: 9.875 }
        about: The program itself does the same work in every design.
      user_7:
        label: User time at level 7
        unit: s
        value: end.user
        at: { levels: 7 }
        published: { none: 21.93, pte_chain: 21.313, anon_vma: 21.622 }
      real_6:
        label: Real time at level 6
        unit: s
        value: end.elapsed
        at: { levels: 6 }
        published: { none: 6.616, pte_chain: 8.272, anon_vma: 6.524 }
      real_7:
        label: Real time at level 7
        unit: s
        value: end.elapsed
        at: { levels: 7 }
        published: { none: 12.004, pte_chain: 16.116, anon_vma: 12.067 }
        about: Four CPUs share the work, except while the first process fills the heap.
