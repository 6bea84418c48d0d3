format: 1
title: The fragmentation test
summary: With 50,000 VMAs, how long does mmap take to find a free address?
order: 7
story: >
  Before mmap can map anything, it must find a gap that is large enough. Linux 3.4 tried one VMA
  after another, starting where it last stopped if it could. In 2012 Rik van Riel made the tree of
  VMAs remember where the large gaps are, and tested it with a program that maps and unmaps in
  rounds. The slowest round became ten times faster, but the fastest became slower, since the tree
  must be kept up to date. We could not find his program, so this is Red Hat's adaptation of it.
  Each round makes 10,000 mappings and unmaps 2,500, and when too many are alive, a purge unmaps
  many more. That loop alone keeps too few VMAs, so we start it among fences: scattered pages that
  never merge with their neighbours, and are never unmapped.
source:
  title: "Rik van Riel, “mm: scalable and unified arch_get_unmapped_area”, a mail of 18 June 2012"
scenario: fragmentation.scn
views: [gaps]

designs:
  linear: { label: Linear search, settings: { unmapped_area: linear } }
  tree: { label: Gap tree, settings: { unmapped_area: gap_tree } }

sizes:
  quick:
    about: A fifth as many mappings, in about 10,000 VMAs.
    parameters: { scale: 5 }
  published:
    about: 35,000 to 60,000 VMAs. It times 20 rounds, where the original had 10,000.
    parameters: { scale: 1 }

parameters:
  batch:
    label: Mappings made in a round
    min: 100
    max: 20000
    basis: published
    about: From Red Hat's adaptation, as are the next two. The quick size divides every count of mappings by 5.
  holes: { label: Mappings unmapped in a round, min: 0, max: 10000, basis: published }
  ceiling:
    label: Live mappings that start a purge
    min: 10000
    max: 300000
    basis: published
    about: A purge unmaps many more, at the end of a round.
  purge:
    label: Mappings unmapped in a purge
    min: 0
    max: 50000
    basis: fitted
    about: Lowered from Red Hat's 35,000, to keep the VMAs below 60,000.
  built:
    label: Mappings made beforehand
    min: 0
    max: 300000
    basis: fitted
    about: As many as leave the first round with no purge, like the original's. With 0 there are no fences.
  spacing:
    label: Of those, mappings for each fence
    min: 10
    max: 1000
    basis: fitted
    about: Chosen to start from 35,000 VMAs.
  rounds: { label: Rounds, min: 1, max: 1000, basis: assumed }

formulas:
  round_ms: (elapsed - previous.elapsed) * 1000
  steps: (area_search_steps - previous.area_search_steps) / calls

charts:
  time:
    title: Time for each round
    about: >
      The first round has no gaps to search, and there the linear search wins. Soon it loses badly.
      The tree's own peaks are the rounds with a purge, when it has most to update.
    x: &round { label: Round, value: n }
    y: { label: Time, unit: ms, value: round_ms, scale: log }
  steps:
    title: Steps for each mmap
    about: >
      A step looks at one VMA. The linear search is quickest just after a purge, when gaps are easy
      to find. The tree hardly notices.
    x: *round
    y: { label: Mean steps, value: steps, scale: log }
  vmas:
    title: VMAs at the end of each round
    about: >
      A gap cuts a VMA in two, and filling it joins them again. So a purge adds VMAs, and the next
      rounds take them away. The two designs keep nearly the same number.
    x: *round
    y: { label: VMAs, value: nr_vmas }

tables:
  rounds:
    title: Time for a round
    about: >
      Our times come from a table of guessed costs, and the fences are ours too. So look at which
      design wins, and by roughly how much.
    ratio: { of: linear, to: tree }
    rows:
      minimum:
        label: Minimum
        unit: ms
        value: min(round_ms)
        published: { linear: 6, tree: 14 }
        note: >
          As in the mail, the linear search has the fastest round. Ours is its first: there are no
          gaps yet, so the room is always just where it last stopped.
      mean:
        label: Mean
        unit: ms
        value: mean(round_ms)
        published: { linear: 294, tree: 38 }
        note: >
          We overstate the gain. Our linear search takes twice as long as the mail's, and our tree
          half as long. A search that starts afresh must pass every fence on its way.
      maximum:
        label: Maximum
        unit: ms
        value: max(round_ms)
        published: { linear: 609, tree: 60 }
      deviation:
        label: Standard deviation
        unit: ms
        value: deviation(round_ms)
        published: { linear: 113.2, tree: 3.93 }
        note: >
          The tree is far steadier, as in the mail. Here its deviation comes from the purge in every
          second round.
      steps: { label: Mean steps for each mmap, value: mean(steps) }
      fewest:
        label: Fewest VMAs after a round
        value: min(nr_vmas)
        note: In mid-round, when its gaps have been filled, there are as few as 35,001.
      most: { label: Most VMAs after a round, value: max(nr_vmas) }
  best:
    title: The best case, where the tree loses
    about: The loop's first round, in an empty address space. Both searches take one step for each mmap.
    ratio: { of: linear, to: tree }
    rows:
      empty:
        label: Time for that round
        unit: ms
        value: min(round_ms)
        at: { built: 0, rounds: 1 }
        published: { linear: 6, tree: 14 }
        note: >
          The tree must update its gaps, and the linear search need not. The mail shows a larger
          loss. It does not say which round was its fastest, so comparing this one with it is our
          guess.
  alone:
    title: Red Hat's loop alone
    about: With no fences, and with its full purge. It starts empty, and is timed from round 41.
    ratio: { of: linear, to: tree }
    rows:
      alone_mean:
        label: Mean time for a round
        unit: ms
        value: mean(round_ms)
        at: &alone { built: 0, purge: 35000, untimed: 40 }
        published: { linear: 294, tree: 38 }
        note: >
          The linear search goes on getting slower, for hundreds of rounds. The mail's mean is that
          of 10,000.
      alone_fewest: { label: Fewest VMAs after a round, value: min(nr_vmas), at: *alone }
      alone_most: { label: Most VMAs after a round, value: max(nr_vmas), at: *alone }
