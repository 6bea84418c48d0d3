format: 1
title: The fragmentation test
summary: With tens of thousands of VMAs, how long does mmap take to find a free address?
order: 7
story: >
  Before mmap can map anything, it must find a gap that is large enough. Linux 3.4 tried one VMA
  after another, starting where it last stopped if it could. In 2012 Rik van Riel made the tree of
  VMAs remember where the large gaps are, and tested it with a program that maps and unmaps in
  rounds. Each round makes 10,000 mappings and unmaps 2,500. When too many are alive, a purge unmaps
  many more.
source:
  title: "Rik van Riel, “mm: scalable and unified arch_get_unmapped_area”, a mail of 18 June 2012"
scenario: fragmentation.scn
views: [gaps]
lesson: finding-a-hole

finding:
  question: >
    A program maps and unmaps until it has tens of thousands of VMAs. Is a tree of gaps faster than
    a linear search for room?
  answer: >
    Over the whole run, the linear search takes {ratio} times as long as the tree.
  claim: >
    In the source it took 7.7 times as long, probably over 10,000 rounds.
  why:
    direction: >
      We run far fewer rounds, and the linear search gets slower with each one.
  chart: gain
  row: rounds.mean
  measure: ratio

method:
  - >
    We could not find the author's program, so this is Red Hat's adaptation of it, from an empty
    address space. Nothing is fitted, so all our figures are the model's prediction.
  - >
    The adaptation's 10,000 rounds would take half an hour here. The quick size stops after 70, and the
    published size after 1,000. Our times come from a table of guessed costs, so compare the two
    designs, and not the milliseconds.

designs:
  linear: { label: Linear search, settings: { unmapped_area: linear } }
  tree: { label: Gap tree, settings: { unmapped_area: gap_tree } }

sizes:
  quick:
    about: The first 70 rounds.
    parameters: { rounds: 70 }
  published:
    about: 1,000 of the test's 10,000 rounds. It takes about two minutes.
    parameters: { rounds: 1000 }

parameters:
  batch:
    label: Mappings made in a round
    min: 100
    max: 20000
    basis: published
    about: From Red Hat's adaptation, as are the next three.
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
    basis: published
  built:
    label: Mappings made beforehand
    min: 0
    max: 300000
    basis: published
    about: The loop starts with none. These lie among fences, which are pages that never merge and never go.
  spacing:
    label: Of those, mappings for each fence
    min: 10
    max: 1000
    basis: assumed
  rounds: { label: Rounds, min: 1, max: 1000, basis: assumed }

formulas:
  round_ms: (elapsed - previous.elapsed) * 1000
  steps: (area_search_steps - previous.area_search_steps) / calls

charts:
  gain:
    title: How many times as long has the linear search taken?
    about: At first both are about as fast. Then the program frees many mappings, leaving thousands of gaps.
    designs: [tree]
    x: { label: Round, value: n }
    y:
      label: Linear search's time so far ÷ tree's
      value: baseline(elapsed - begin.elapsed) / (elapsed - begin.elapsed)
    marks:
      - { label: "Real, over the whole test: 7.7 times", y: 7.7 }
    watch: [area_search_steps]
  time:
    title: Time for each round
    about: At first there are few gaps, and the linear search wins. The tree's own peaks are the rounds with a purge.
    x: &round { label: Round, value: n }
    y: { label: Time, unit: ms, value: round_ms }
    marks:
      - { label: "Real linear search: 294 ms on average", design: linear, y: 294 }
      - { label: "Real tree: 38 ms", design: tree, y: 38 }
    watch: [area_search_steps]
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
      Our times come from a table of guessed costs. So look at which design wins, and by roughly how much.
    ratio: { of: linear, to: tree }
    rows:
      minimum:
        label: Minimum
        unit: ms
        value: min(round_ms)
        published: { linear: 6, tree: 14 }
        note: >
          As in the mail, the linear search has the fastest round. It is the first: there are no
          gaps yet, and no tree to update.
      mean:
        label: Mean
        unit: ms
        value: mean(round_ms)
        published: { linear: 294, tree: 38 }
        about: >
          The linear search goes on getting slower, for hundreds of rounds. The mail's mean is
          probably that of 10,000.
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
          The tree is far steadier, as in the mail. Here its deviation comes from the purges.
      steps: { label: Mean steps for each mmap, value: mean(steps) }
      fewest:
        label: Fewest VMAs after a round
        value: min(nr_vmas)
      most: { label: Most VMAs after a round, value: max(nr_vmas) }
