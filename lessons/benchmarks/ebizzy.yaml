format: 1
title: ebizzy without clearing
summary: How much faster is a loop that only allocates and frees? A test of MAP_NOZERO, which Linux never took.
order: 9
story: >
  The test program ebizzy maps a buffer, copies data into it, searches it and frees it, over and
  over. At each page fault the kernel fills a frame with zeros, which the copy at once overwrites.
  MAP_NOZERO, a proposal that Linux never took, skips that when the frame was last used by the same
  uid.
source:
  title: Davide Libenzi, "MAP_NOZERO v2", linux-kernel mailing list, 28 June 2007
scenario: ebizzy.scn
views: [owners]
lesson: why-pages-are-zeroed

finding:
  question: >
    A loop fills new buffers and frees them. How much faster is it if the kernel does not zero their
    pages first?
  answer: >
    It is from {low}% to {high}% faster, depending on how long its own work takes.
  claim: >
    The source measured 10 to 15%.
  why:
    direction: >
      It does not say how long the loop's own work took, so we try every likely time. We match it
      where that work is slow.
  chart: by_work
  row: gain.gain
  measure: figure
  range: true

method:
  - >
    The mail has no figure from before the change that could fix the loop's own work. So nothing is
    fitted, and the chart shows the gain over the likely range.
  - >
    That work is mostly a copy of 512 KiB. By our table of costs it takes 154 µs. With memory that
    moves only 0.5 GB a second, it takes about 1,000 µs. The other charts and the tables use 400 µs,
    which lies midway on a log scale.

designs:
  plain: { label: Without the flag, settings: { flag: 0 } }
  nozero: { label: With MAP_NOZERO, settings: { flag: 1 } }

sizes:
  quick: { about: The loop runs for 0.2 s., parameters: { duration: 200 } }
  published: { about: "It runs for 10 s, as ebizzy does.", parameters: { duration: 10000 } }

parameters:
  work:
    label: Work on each buffer
    unit: µs
    min: 0
    max: 10000
    basis: assumed
    about: The copy and the search. The first chart tries many values.
  chunk:
    label: A buffer
    unit: pages
    min: 1
    max: 512
    basis: assumed
    about: It is ebizzy's default. The mail does not give its options.
  cores:
    label: CPUs
    min: 1
    max: 8
    basis: assumed
    about: The author built kernels on a dual Opteron. Each CPU gets two threads.

formulas:
  rate: end.tally / (end.elapsed - begin.elapsed)
  gain: 100 * (rate / baseline(rate) - 1)
  faults: end.pgfault - begin.pgfault

profiles:
  profile:
    title: Where the time goes
    about: >
      A profile ranks functions by the CPU time that they use. Follow clear_page, which writes the
      zeros. The mail says that it "dropped way down" with the flag. The others rise, as more buffers get
      done in the same time. User time is ebizzy's own work, which is assumed.
    from: begin
    to: end
    highlight: clear_page

charts:
  by_work:
    title: The gain depends on the work
    about: >
      Skipping the zeros saves the same time on every buffer. The longer the other work takes, the less
      that matters.
    designs: [nozero]
    sweep:
      parameter: work
      quick: [154, 250, 400, 600, 1000]
      published: [154, 200, 250, 320, 400, 500, 600, 800, 1000]
      settings: { duration: 200 }
    x: { label: The loop's own work on each buffer, unit: µs, value: work }
    y: { label: Gain in speed, unit: "%", value: gain }
    marks:
      - { label: "Real gain: 10 to 15%", y: [10, 15] }
    watch: [clears_skipped]
  cleared:
    title: Frames cleared so far
    about: With the flag, the threads soon pass the same few hundred frames round, uncleared.
    x: { label: Time, unit: ms, value: 1000 * (elapsed - begin.elapsed) }
    y: { label: Frames, value: pages_cleared - begin.pages_cleared }

tables:
  gain:
    title: With the work that is chosen
    rows:
      gain:
        label: Gain in speed
        unit: "%"
        value: gain
        published: { nozero: [10, 15] }
        about: >
          This rests on the work that we assume for each buffer.
      rate: { label: Buffers a second, value: rate }
  kernel:
    title: In the kernel
    rows:
      skipped:
        label: Clears skipped
        unit: "%"
        value: 100 * end.clears_skipped / faults
        digits: 4
        about: Only one uid is at work, so nearly every free frame was last its own.
      per_fault:
        label: Kernel time for each fault
        unit: ns
        value: 1000000000 * (end.system - begin.system) / faults
        about: With its share of mmap and munmap. The difference is one clear, which we guess at 900 ns.
      ceiling:
        label: Gain with no work at all
        unit: "%"
        value: gain
        at: { work: 0, duration: 200 }
        about: The most that the flag can give this loop, with our costs.
