format: 1
title: A thousand children
summary: Each page is mapped by just one PTE. How many places must the kernel try to find it?
order: 5
story: >
  A server forks a thousand children, and each writes to all of its thousand pages. Now there are a
  million pages, each mapped by one process. But the anon_vma of 2004 keeps the whole family on one
  list, so a search for that PTE may try every process. In 2010 Rik van Riel gave each child an
  anon_vma of its own. His commit says that this cuts the average search “from O(N) to 2”. Here the
  simulator makes the searches, and counts.
source:
  title: Rik van Riel, Linux commit 5beb4930, 2010
scenario: thousand-children.scn
views: [rmap, memory]
lesson: thousand-children

finding:
  question: >
    A parent has a thousand children, each with its own copy of every page. How many processes must
    the kernel search to find one page's PTE?
  answer: >
    On average it searches {before} with one shared anon_vma, and {after} with anon_vma_chain.
  claim: >
    The patch's author calculated the same fall, to 2.
  why:
    agrees: >
      A child's page needs 1 process searched, and one of the parent's few pages needs them all.
  chart: whole
  row: searches.whole
  before: anon_vma
  after: chain
  measure: figure

method:
  - >
    The commit gives the whole workload, so nothing is fitted. Its 2 is reasoning, and not a
    measurement. Like the commit, the answer counts the whole list, though Linux stops once it has
    found every PTE.

designs:
  pte_chain: { label: pte_chain, settings: { rmap: pte_chain } }
  anonmm: { label: anonmm, settings: { rmap: anonmm } }
  anon_vma: { label: One shared anon_vma, settings: { rmap: anon_vma } }
  chain: { label: anon_vma_chain, settings: { rmap: anon_vma_chain, era: 2.6.34-rc1 } }

sizes:
  quick:
    about: A thousand children with 4 pages each.
    parameters: { pages: 4, walked: 100 }
  published:
    about: A thousand children with 1000 pages each. A tenth of each one's pages are looked up.
    parameters: { pages: 1000, walked: 10 }

parameters:
  children: { label: Children, min: 1, max: 2000, basis: published }
  walked:
    label: Pages looked up
    unit: "%"
    min: 1
    max: 100
    basis: assumed
    about: All the pages of one process cost the same, so this changes no mean.

formulas:
  walks: (children + 1) * some
  visits: (end.rmap_visits - copied.rmap_visits) / walks

charts:
  whole:
    title: Processes searched for one page
    about: A shared anon_vma lists the whole family. With anon_vma_chain, each child has a list of its own.
    designs: [anon_vma, chain]
    sweep:
      parameter: children
      quick: &family [1, 10, 100, 1000]
      published: *family
      settings: { rmap_early_exit: off }
    x: &children { label: Children, value: children, scale: log }
    y: &visits { label: Average searched for a page, value: visits, scale: log }
    marks:
      - { label: "The source: 2", y: 2 }
  early:
    title: If it stops at the last PTE
    about: >
      Linux knows how many PTEs map a page, and stops when it has found them all. That halves
      anon_vma's searches, but they still grow with the family.
    sweep: { parameter: children, quick: *family, published: *family }
    x: *children
    y: *visits
  each_child:
    title: Whose pages are hard to find?
    about: >
      These searches stop early. With anon_vma, the cost is the owner's place on the family's list.
      The other three start at the right process.
    x: { label: Child, value: n }
    y: { label: Places tried for a page, value: (rmap_visits - previous.rmap_visits) / some }

tables:
  searches:
    title: What a search costs
    about: >
      A place is a VMA, or for anonmm a process, or for pte_chain an entry. Linux 2.4 is left out, as
      it never searched for one page's PTEs.
    rows:
      whole:
        label: Mean places tried, whole list
        value: visits
        at: { rmap_early_exit: off }
        digits: 4
        published: { chain: 2 }
        note: >
          They agree, though the commit's 2 is reasoning and not a measurement. With anon_vma_chain,
          a child's page needs 1 try. A parent's needs 1,001, but only one page in 1,001 is the
          parent's.
      early:
        label: Mean places tried, stopping early
        value: visits
        about: >
          anonmm starts at the process that first mapped the page. Here that is always its only
          PTE.
      parent:
        label: For a page of the parent, whole list
        value: (parent.rmap_visits - copied.rmap_visits) / some
        at: { rmap_early_exit: off }
        about: >
          Every child stays on the parent's list, as it might still share one of the parent's pages.
      time:
        label: Mean time of a search, stopping early
        unit: µs
        value: (end.system - copied.system) * 1000000 / walks
        about: >
          On one CPU. The real trouble was worse: all the other CPUs waited for the lock of that one
          list.
      bytes:
        label: Size of the reverse map
        unit: KiB
        value: copied.rmap_bytes / 1024
        about: >
          The price of anon_vma_chain: each child has an anon_vma and two links. With pte_chain,
          each of the parent's pages keeps a block from when it was shared.
