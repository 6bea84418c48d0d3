format: 1
title: AIM7 and the shared anon_vma
summary: Add users until the machine gives out. Is it the disk that stops it, or one lock?
order: 6
story: >
  AIM7 adds users until the machine finishes fewer jobs a minute than it has users. They are all
  forked from one parent, so in the design of 2004 they share one anon_vma. That does no harm until
  RAM is full. Then reclaim must search thousands of processes for each page, holding the lock that
  every other CPU needs for its own search. The chains of 2010 give each process its own list. In
  Linux 2.6.34 and 2.6.35, as here, each list also had its own lock; since then a family shares one
  again. The workload here is a stand-in for AIM7, with one VMA to a process and one kind of job.
source:
  title: Rik van Riel, Linux commit 5beb4930, 2010
scenario: aim7.scn
views: [cpus, locks, lists]

designs:
  shared: { label: One anon_vma, settings: { rmap: anon_vma } }
  chains:
    label: Chains
    settings: { rmap: anon_vma_chain, era: 2.6.34, anon_vma_lock: own }

sizes:
  quick:
    about: >
      Each process does the jobs of four users, so the walks are a quarter as long. 608 MiB of RAM,
      and a window of 0.4 s.
  published:
    about: A process for each user, 16 GiB of RAM, and a window of 3 s. It takes about half a minute.
    parameters: { share: 1, memory: 16384, min_free: 16384, kept: 14, window: 3000 }

parameters:
  users:
    label: Users
    min: 1000
    max: 32000
    basis: assumed
    about: For the second table only. The charts try many numbers.
  kept:
    label: Results that a process keeps
    min: 1
    max: 20
    basis: fitted
    about: Chosen so that RAM fills near the first published limit.
  job:
    label: A job writes
    unit: pages
    min: 1
    max: 100
    basis: fitted
    about: Chosen, with the pace, so that the disk is fully busy near the second published limit.
  pace:
    label: A user starts a job every
    unit: s
    min: 30
    max: 59
    basis: fitted
    about: The real AIM7 has no such pace. It keeps the window short.
  cores:
    label: CPUs
    min: 1
    max: 64
    basis: assumed

# Of the second window.
formulas:
  seconds: sample[2].elapsed - sample[1].elapsed
  jobs: (sample[2].tally - sample[1].tally) * 60 / seconds
  percent: 100 / (seconds * cores)
  working: (sample[2].system - sample[1].system) * percent
  spinning: (sample[2].spin - sample[1].spin) * percent
  waiting: (sample[2].io_wait - sample[1].io_wait) * percent
  scanned: >
    sample[2].pgrefill + sample[2].pgscan_kswapd + sample[2].pgscan_direct
    - sample[1].pgrefill - sample[1].pgscan_kswapd - sample[1].pgscan_direct

charts:
  throughput:
    title: Jobs a minute
    about: >
      A design's limit is where it first does fewer jobs a minute than it has users. Its sweep stops
      one point later.
    sweep: &sweep
      parameter: users
      quick: [5000, 9500, 10000, 11000, 20000, 28000, 29000, 30000]
      published: [5000, 9500, 10000, 11000, 20000, 28000, 29000, 30000]
      limit: jobs - users
    x: &users { label: Users, value: users }
    y: { label: Jobs a minute, value: jobs }
  shared_time:
    title: Where the time goes, with one anon_vma
    about: One CPU walks the list, and the others spin until it has done. The rest is idle time.
    designs: [shared]
    sweep: *sweep
    x: *users
    y: &share { label: Share of all CPUs, unit: "%" }
    stack: true
    lines: &columns
      - { label: kernel work, value: working }
      - { label: spinning, value: spinning }
      - { label: I/O wait, value: waiting }
  chains_time:
    title: Where the time goes, with chains
    about: While kswapd keeps up, only its CPU waits for the disk. Past the limit, users wait too.
    designs: [chains]
    sweep: *sweep
    x: *users
    y: *share
    stack: true
    lines: *columns

tables:
  limits:
    title: At each design's limit
    about: >
      Both limits were fitted, so they test nothing. What stops each design was not. That stays the
      same, and so does the order of the limits, when any one cost is halved or doubled (tried on
      smaller machines). The chains wait for the disk only because its queue has a limit, as in
      Linux. Without one, they spin on the lock of the LRU lists.
    rows:
      users:
        label: Users
        value: users
        at_limit: throughput
        published: { shared: 9700, chains: 29700 }
        note: >
          Ours are the first points of the sweep that fail. One anon_vma fails as soon as RAM is
          full. Chains go on until the disk cannot write pages as fast as the jobs make them. The real
          workload is unknown, and our jobs never read from swap.
      system:
        label: System time, with spinning
        unit: "%"
        value: working + spinning
        at_limit: throughput
        published: { shared: 99 }
        note: >
          The source says over 99%, and ours falls just short: as a window opens, CPUs are idle
          until eight users have come. Linux counts spinning as system time.
      spinning:
        label: Spinning alone
        unit: "%"
        value: spinning
        at_limit: throughput
        note: Seven CPUs of eight wait for the lock, so this cannot pass 87.5%.
      io_wait:
        label: I/O wait
        unit: "%"
        value: waiting
        at_limit: throughput
        published: { chains: 99 }
        note: The source says about 99%, with no spike in system time. Ours agrees.
      jobs:
        label: Jobs a minute
        value: jobs
        at_limit: throughput
        note: >
          Past a limit this is only a rough figure. The queues are still growing, and a job that the
          window cuts short does not count.
  cause:
    title: With the same number of users
    rows:
      users: { label: Users, value: users }
      jobs: { label: Jobs a minute, value: jobs }
      visits:
        label: VMAs tried for each page scanned
        value: (sample[2].rmap_visits - sample[1].rmap_visits) / scanned
        note: >
          A page has one PTE, and the walk stops on finding it. In the shared list, that is about
          halfway along.
      freed:
        label: Pages freed a second
        value: (sample[2].pgsteal - sample[1].pgsteal) / seconds
      waits:
        label: Waits for a lock
        value: sample[2].lock_contentions - sample[1].lock_contentions
