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
views: [cpus, locks]
lesson: thousand-children

finding:
  question: >
    Thousands of users are forked from one parent. How many can the machine serve, with one shared
    anon_vma and with chains?
  answer: >
    It is overloaded at {before} users with one anon_vma, and at {after} with chains.
  claim: >
    The real limits were 9,700 at the anon_vma's lock, and 29,700 at the disk. Ours have the same
    causes.
  why:
    direction: >
      We tuned the workload to match 9,700. Our limit with chains is a prediction, from a guess at
      the size of a job.
  chart: throughput
  row: limits.users
  measure: ratio

method:
  - >
    The source does not describe its whole workload. We set the unknowns from its figures before the
    change alone, and froze them. So our figures after the change are the model's prediction.
  - >
    One thing is fitted: how many results a process keeps, so that RAM fills at about 9,700 users.
    What then stops the machine is not fitted.
  - >
    With chains, the limit is where the jobs make pages faster than the disk can write them. Our
    disk writes 65 MB a second, the best sustained rate in the data sheet of Hitachi's Deskstar
    7K500. A job writes 16 pages, like one turn of AIM7's page_test. The real AIM7 mixes many tests,
    and reads from swap too, which would lower the limit. So would the slowest part of that disk, at
    31 MB a second.

designs:
  shared: { label: One anon_vma, settings: { rmap: anon_vma } }
  chains:
    label: Chains
    settings: { rmap: anon_vma_chain, era: 2.6.34, anon_vma_lock: own }

sizes:
  quick:
    about: >
      Each process does the jobs of four users, so the walks are a quarter as long. 648 MiB of RAM,
      and a window of 0.4 s.
  published:
    about: A process for each user, 16 GiB of RAM, and a window of 3 s. It takes a minute or two.
    parameters: { share: 1, memory: 16384, min_free: 16384, kept: 27, window: 3000 }

parameters:
  users:
    label: Users
    min: 1000
    max: 80000
    basis: assumed
    about: For the second table only. The charts try many numbers.
  kept:
    label: Results that a process keeps
    min: 1
    max: 100
    basis: fitted
    about: Chosen so that RAM fills near the first published limit.
  job:
    label: A job writes
    unit: pages
    min: 1
    max: 100
    basis: assumed
    about: As in one turn of AIM7's page_test.
  pace:
    label: A user starts a job every
    unit: s
    min: 30
    max: 59
    basis: assumed
    about: A little more often than the limit asks. The real AIM7 has no such pace.
  speed:
    label: The disk writes
    unit: MB/s
    min: 10
    max: 500
    basis: assumed
    about: From the data sheet of Hitachi's Deskstar 7K500.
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
      A design is overloaded once it does fewer jobs a minute than it has users.
    sweep: &sweep
      parameter: users
      quick: [2500, 9500, 9750, 10000, 20000, 30000, 40000, 50000, 55000, 60000, 65000]
      published: [2500, 9500, 9750, 10000, 30000, 55000, 60000, 65000]
      limit: jobs - users
    x: &users { label: Users, value: users }
    y: { label: Jobs a minute, value: jobs }
    marks:
      - { label: "Real limit: 9,700", design: shared, x: 9700 }
      - { label: "Real limit: 29,700", design: chains, x: 29700 }
    watch: &work [lock_contentions, rmap_visits, pgfault]
  shared_time:
    title: Where the time goes, with one anon_vma
    about: One CPU walks the list, and the others spin until it has done. The rest is idle time.
    designs: [shared]
    sweep: *sweep
    x: *users
    y: &share { label: Share of all CPUs, unit: "%" }
    stack: true
    watch: *work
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
    watch: *work
    lines: *columns

tables:
  limits:
    title: At each design's limit
    about: >
      What stops each design stays the same, and so does the order of the limits, when any one cost
      is halved or doubled (tried on smaller machines). The chains wait for the disk only because its
      queue has a limit, as in Linux.
    rows:
      users:
        label: Users
        value: users
        at_limit: throughput
        published: { shared: 9700, chains: 29700 }
        about: >
          Ours are the first points of the sweep that fail. One anon_vma fails as soon as RAM is
          full. Chains go on until the disk cannot write pages as fast as the jobs make them.
      system:
        label: System time, with spinning
        unit: "%"
        value: working + spinning
        at_limit: throughput
        published: { shared: 99 }
        about: >
          The source says over 99%. As a window of ours opens, CPUs are idle until eight users have
          come. Linux counts spinning as system time.
      spinning:
        label: Spinning alone
        unit: "%"
        value: spinning
        at_limit: throughput
        about: >
          One CPU holds the lock, so with eight this cannot pass 87.5%.
      io_wait:
        label: I/O wait
        unit: "%"
        value: waiting
        at_limit: throughput
        published: { chains: 99 }
        about: >
          The source says about 99%, with no spike in system time. Just past our limit, the queue is
          still growing.
      jobs:
        label: Jobs a minute
        value: jobs
        at_limit: throughput
        about: >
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
        about: >
          A page has one PTE, and the walk stops on finding it. In the shared list, that is about
          halfway along.
      freed:
        label: Pages freed a second
        value: (sample[2].pgsteal - sample[1].pgsteal) / seconds
      waits:
        label: Waits for a lock
        value: sample[2].lock_contentions - sample[1].lock_contentions
