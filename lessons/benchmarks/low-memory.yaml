format: 1
title: Out of low memory
summary: Gigabytes are free, and yet fork fails. How did pte_chains fill a 32-bit kernel?
order: 4
story: >
  A 32-bit PC with PAE can hold 8 GiB, but its kernel keeps only the first 896 MiB mapped. All the
  kernel's small objects must fit in this low memory. Here ever more processes share one 2 GiB file,
  as a database's do. A pte_chain needs a slot for each page in each process. Mapping by object needs
  nothing but the file's list of VMAs. This was Andrea Arcangeli's main argument against pte_chains.
  His mail gives no test for it, so this workload is ours.
source:
  title: Andrea Arcangeli, “2.6.5-rc1-aa1”, a mail of 17 March 2004
scenario: low-memory.scn
views: [rmap, memory]
lesson: who-maps-this-page

finding:
  question: >
    A 32-bit kernel keeps its own records in 896 MiB of “low memory”. Do pte_chains fill it, when
    many processes share one huge file?
  answer: >
    Of the {outcome.asked.object} processes asked for, {before} start with pte_chains. With mapping
    by object, which has no chains, {after} start.
  claim: >
    The source argues that pte_chains make such machines unusable.
  why:
    direction: >
      It gives no figures to compare with.
  chart: low
  row: outcome.processes
  expects: higher

method:
  - >
    The mail has an argument, and no test. So this workload is ours, and nothing is fitted.

designs:
  pte_chain: { label: pte_chain, settings: { rmap: pte_chain } }
  object: { label: By object, settings: { rmap: anon_vma } }

sizes:
  quick:
    about: A sixteenth of the RAM, of its low part and of the file.
    parameters: { scale: 16 }
  published:
    about: 8 GiB of RAM, and a file of 2 GiB. Your browser will need about 2 GiB.
    parameters: { scale: 1 }

parameters:
  processes: { label: Processes to start, min: 1, max: 350, basis: assumed }
  mib:
    {
      label: The file,
      unit: MiB,
      min: 16,
      max: 2048,
      basis: assumed,
      about: At the published size.,
    }
  gib:
    label: RAM
    unit: GiB
    min: 5
    max: 16
    basis: assumed
    about: At the published size. More RAM needs more struct pages, which take low memory too.

charts:
  processes:
    title: Processes alive
    about: Where a line turns flat, every further fork fails.
    x: &started { label: Processes asked for, value: n }
    y: { label: Processes alive, value: nr_processes }
  low:
    title: Free low memory
    about: >
      After every 15 processes, each page's chain needs one more block. Where the line turns flat, those no
      longer fit, and every fork fails. A smaller machine's MiB are scaled up.
    x: *started
    y: { label: Free, unit: MiB of 896, value: nr_free_low * scale / 256 }
    watch: [nr_processes]
  high:
    title: Free high memory
    about: The file and the page tables are here. Chains cannot be, however much is free.
    x: *started
    y: { label: Free, unit: MiB, value: (nr_free_pages - nr_free_low) / 256 }
  fork_time:
    title: Time for one fork
    about: >
      A fork copies every entry, and with pte_chain it adds a slot to every chain too. A spike is a
      fork that needs new blocks. Once there is no room for those, each fork stops part way and is
      undone.
    x: *started
    y: { label: System time, unit: ms, value: (system - previous.system) * 1000 }

tables:
  outcome:
    title: At the end
    about: >
      The mail has no figures to compare these with. We assume cache lines of 128 bytes, and page
      tables in high memory. Nothing else uses low memory here, so a real machine would fail sooner.
    rows:
      asked: { label: Processes asked for, value: processes }
      processes:
        label: Processes alive
        value: end.nr_processes
        note: >
          With pte_chain, low memory has room for 12 blocks of 15 slots for each page. That makes
          180 processes.
      failed_forks: { label: Forks that failed, value: end.failed_forks }
      free_low:
        label: Free low memory
        unit: MiB
        value: end.nr_free_low / 256
        note: The struct pages take 64 MiB before anything runs, or 72 MiB with pte_chain.
      free_high:
        label: Free high memory
        unit: MiB
        value: (end.nr_free_pages - end.nr_free_low) / 256
        note: More than half of the machine is free when the forks begin to fail.
      objects:
        label: Reverse map and VMAs
        unit: MiB
        value: end.nr_slab_unreclaimable / 256
        note: Mapping by object adds nothing to the VMAs that a process needs anyway.
      tables:
        label: Page tables
        unit: MiB
        value: end.nr_page_table_pages / 256
        note: About 4 MiB for each process, in both designs.
      without_highpte:
        label: Processes alive, if page tables must be in low memory too
        value: end.nr_processes
        at: { highpte: off }
        note: >
          Then both designs run out. Mapping by object removes the chains, but not the page tables.
