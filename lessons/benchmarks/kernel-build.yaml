format: 1
title: A kernel build without clearing
summary: Does a compiler gain as much as a test loop? A test of MAP_NOZERO, which Linux never took.
order: 10
story: >
  To build a kernel, make starts a compiler and an assembler for each file. Each takes fresh memory,
  works and exits, and the next gets its frames. MAP_NOZERO, a proposal that Linux never took, skips
  clearing a frame that was last used by the same uid. Its author gave the flag to the compiler, but
  not to the assembler or the linker.
source:
  title: Davide Libenzi, "MAP_NOZERO v2", linux-kernel mailing list, 28 June 2007
scenario: kernel-build.scn
views: [owners]
lesson: why-pages-are-zeroed

finding:
  question: >
    How much sooner does a kernel build finish if the compiler's new pages are not zeroed?
  answer: >
    It takes from {low}% to {high}% less time, depending on how long the compiler computes.
  claim: >
    The source measured 2.5 to 3%, which is inside our range.
  why:
    direction: >
      It does not say how long a file took to compile, so we try every likely time.
  chart: by_work
  row: gain.gain
  measure: figure
  range: true

method:
  - >
    The mail has no figure from before the change that could fix the compiler's work. So nothing is
    fitted, and the chart shows the gain over the likely range.
  - >
    It does say that the assembler took more time than clear_page. With our sizes, that needs over
    20 ms of work for each file. At the other end, 500 ms would make the whole build last five
    minutes. The other charts and the tables use 100 ms, which lies midway on a log scale. The size
    of the compiler's heap is a guess too.

designs:
  plain: { label: Without the flag, settings: { flag: 0 } }
  nozero: { label: With MAP_NOZERO, settings: { flag: 1 } }

sizes:
  quick:
    about: 44 files, on two CPUs with 256 MiB of RAM.
    parameters: { files: 44, heap: 2000 }
  published:
    about: Two CPUs and 8 GiB, like the mail's dual Opteron. We assume 1,100 files.
    parameters: { files: 1100, heap: 2000, memory: 8192 }

parameters:
  work:
    label: Work on each file
    unit: ms
    min: 0
    max: 1000
    basis: assumed
    about: The compiler's, on average. The assembler and the linker take a tenth as long.
  heap:
    label: The compiler writes
    unit: pages
    min: 100
    max: 10000
    basis: assumed
    about: On average. The assembler and the linker write an eighth as much.
  jobs:
    label: Files at a time
    min: 1
    max: 4
    basis: assumed

formulas:
  seconds: end.elapsed - begin.elapsed
  gain: 100 * (1 - seconds / baseline(seconds))

profiles:
  profile:
    title: Where the time goes
    about: >
      A profile ranks functions by the CPU time that they use. In the mail, clear_page was the
      kernel's first, and "went way down" with the flag. Here it loses most of its time but only one
      place. The assembler's and the linker's pages are still cleared, and so is every page table.
      User time is the programs' own work, which is assumed.
    from: begin
    to: end
    highlight: clear_page

charts:
  by_work:
    title: The gain depends on the work
    about: >
      Skipping the zeros saves the same time on every file. The longer the other work takes, the less
      that matters.
    designs: [nozero]
    sweep:
      parameter: work
      quick: [20, 50, 100, 200, 500]
      published: [20, 30, 50, 70, 100, 200, 300, 500]
      settings: { files: 44 }
    x: { label: The compiler's own work on each file, unit: ms, value: work, scale: log }
    y: { label: Time saved, unit: "%", value: gain }
    marks:
      - { label: "Real gain: 2.5 to 3%", y: [2.5, 3] }
    watch: [clears_skipped]
  cleared:
    title: Frames cleared so far
    about: The first compilers get frames that nobody has used, so even the flag must clear those.
    x: { label: File, value: n }
    y: { label: Frames, value: pages_cleared }

tables:
  gain:
    title: With the work that is chosen
    rows:
      gain:
        label: Build time saved
        unit: "%"
        value: gain
        published: { nozero: [2.5, 3] }
        about: >
          This rests on the work that we assume for each file.
      seconds: { label: Build time, unit: s, value: seconds, digits: 4 }
  kernel:
    title: In the kernel
    about: These rest on the sizes that we assumed for the three programs.
    rows:
      skipped:
        label: Clears skipped
        unit: "%"
        value: 100 * end.clears_skipped / (end.clears_skipped + end.pages_cleared)
        about: Of all three programs' new pages. Nearly all the rest are the assembler's and the linker's.
      per_fault:
        label: Kernel time for each fault
        unit: ns
        value: 1000000000 * (end.system - begin.system) / (end.pgfault - begin.pgfault)
        about: >
          With its share of fork, exec and exit. A skipped clear saves 900 ns, by our guess, but
          faults on the programs' code have none to skip.
      ceiling:
        label: Time saved with no work at all
        unit: "%"
        value: gain
        at: { work: 0, files: 44 }
        about: If compiling took no time. This run builds 44 files.
