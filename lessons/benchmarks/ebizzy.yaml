format: 1
title: ebizzy without clearing
summary: How much faster is a loop that only allocates and frees? A test of MAP_NOZERO, which Linux never took.
order: 9
story: >
  The test program ebizzy maps a buffer, copies data into it, searches it and frees it, over and
  over. At each page fault the kernel fills a frame with zeros, which the copy at once overwrites.
  MAP_NOZERO, a proposal that Linux never took, skips that when the frame was last used by the same
  uid. Its author saw ebizzy run 10 to 15% faster. The program's own work is fitted here to give that
  gain, so the match proves nothing. The second table has the figures that were not fitted.
source:
  title: Davide Libenzi, "MAP_NOZERO v2", linux-kernel mailing list, 28 June 2007
scenario: ebizzy.scn
views: [owners]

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
    basis: fitted
    about: The copy and the search. Chosen to put the gain in the middle of the published range.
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
      done in the same time. User time is ebizzy's own work, which is fitted.
    from: begin
    to: end
    highlight: clear_page

charts:
  by_work:
    title: The gain depends on the work
    about: >
      The flag saves the same time on every buffer. The more else there is to do, the less that
      matters. These runs last 0.2 s.
    designs: [nozero]
    sweep:
      parameter: work
      quick: [0, 150, 400, 790, 1600]
      published: [0, 75, 150, 250, 400, 600, 790, 1000, 1600]
      settings: { duration: 200 }
    x: { label: Work on each buffer, unit: µs, value: work }
    y: { label: Gain in speed, unit: "%", value: gain }
    guides:
      - { label: "The mail's highest, 15%", value: 15 }
      - { label: "The mail's lowest, 10%", value: 10 }
  cleared:
    title: Frames cleared so far
    about: With the flag, the threads soon pass the same few hundred frames round, uncleared.
    x: { label: Time, unit: ms, value: 1000 * (elapsed - begin.elapsed) }
    y: { label: Frames, value: pages_cleared - begin.pages_cleared }

tables:
  fitted:
    title: Fitted to the mail
    rows:
      gain:
        label: Gain in speed
        unit: "%"
        value: gain
        published: { nozero: [10, 15] }
        note: >
          This agrees because the work on each buffer was chosen to make it agree. By our own costs
          the copy would take only 154 µs, and the gain would be about 40%.
      rate: { label: Buffers a second, value: rate }
  unfitted:
    title: Not fitted
    rows:
      skipped:
        label: Clears skipped
        unit: "%"
        value: 100 * end.clears_skipped / faults
        digits: 4
        note: Only one uid is at work, so nearly every free frame was last its own.
      per_fault:
        label: Kernel time for each fault
        unit: ns
        value: 1000000000 * (end.system - begin.system) / faults
        note: With its share of mmap and munmap. The difference is one clear, which we guess at 900 ns.
      ceiling:
        label: Gain with no work at all
        unit: "%"
        value: gain
        at: { work: 0, duration: 200 }
        note: The most that the flag can give this loop, with our costs.
