format: 1
title: Steps to find a gap
summary: From 10 VMAs to 65,530, how much longer does each search for a free address get?
order: 8
story: >
  A process may have 65,530 VMAs, and Rik van Riel found real programs with tens of thousands. Here
  every VMA has a gap of one page beside it, and the process asks for two pages. No gap is large
  enough, so the only room is below them all. Then it asks again. The simulator counts the steps,
  each of which looks at one VMA. The mail gives no such counts, so this workload is ours.
source:
  title: "Rik van Riel, “mm: scalable and unified arch_get_unmapped_area”, a mail of 18 June 2012"
scenario: search-steps.scn
views: [gaps]
lesson: many-vmas

finding:
  question: >
    A process has thousands of VMAs, with only small gaps between them. How many tries does mmap need
    to find room?
  answer: >
    The linear search needs {before} tries, and the gap tree needs {after}.
  claim: >
    The source says that the linear search is a real problem with tens of thousands of VMAs.
  why:
    direction: >
      It gives no counts to compare with.
  chart: worst
  row: searches.worst
  expects: lower

method:
  - >
    The mail gives no such counts. So this workload is ours, and nothing is fitted.

designs:
  linear: { label: Linear search, settings: { unmapped_area: linear } }
  tree: { label: Gap tree, settings: { unmapped_area: gap_tree } }

sizes:
  quick:
    about: Up to 10,000 VMAs.
    parameters: { vmas: 10000 }
  published:
    about: Up to 65,530 VMAs, which is Linux's limit.
    parameters: { vmas: 65530 }

parameters:
  vmas:
    label: VMAs
    min: 2
    max: 65530
    basis: assumed
    about: For the table; the charts try sizes of their own. Linux allows 65,530.

formulas:
  worst: first.area_search_steps - built.area_search_steps
  again: second.area_search_steps - first.area_search_steps
  munmap_ns: (built.elapsed - whole.elapsed) * 1000000000 / vmas

charts:
  worst:
    title: VMAs looked at, to find one gap
    about: >
      The linear search tries every VMA. The tree goes straight down from its root, so ten times the
      VMAs add only about three steps.
    sweep: &sweep
      parameter: vmas
      quick: [10, 30, 100, 300, 1000, 3000, 10000]
      published: [10, 30, 100, 300, 1000, 3000, 10000, 30000, 65530]
    x: &vmas { label: VMAs, value: built.nr_vmas, scale: log }
    y: { label: Steps, value: worst, scale: log }
  again:
    title: The same request again
    about: >
      The linear search remembers where it stopped, and the room is right there. The tree remembers
      nothing of the last search, and starts from its root again.
    sweep: *sweep
    x: *vmas
    y: { label: Steps, value: again }
  upkeep:
    title: What the tree costs elsewhere
    about: >
      Each of the gaps was made by a munmap. The tree must then update its gaps, so every munmap
      takes longer. That price hardly grows, since most changes climb only a little way towards the
      root.
    sweep: *sweep
    x: *vmas
    y: { label: Mean time of a munmap, unit: ns, value: munmap_ns }

tables:
  searches:
    title: With the most VMAs
    ratio: { of: linear, to: tree }
    rows:
      worst:
        label: Steps for the first request
        value: worst
        about: >
          Each node of the tree knows the largest gap beneath it, so the search never enters a part
          that has only small ones.
      again:
        label: Steps for the second
        value: again
        about: >
          Here the linear search wins. But one munmap near the top sends it back there, and its next
          search may be the worst case again.
      worst_time:
        label: Time of the first mmap
        unit: µs
        value: (first.elapsed - built.elapsed) * 1000000
      again_time:
        label: Time of the second
        unit: µs
        value: (second.elapsed - first.elapsed) * 1000000
      munmap_time: { label: Mean time of a munmap, unit: µs, value: munmap_ns / 1000 }
