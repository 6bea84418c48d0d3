format: 1
title: Many busy users
summary: With N users, is only one frame in N your own? An objection to MAP_NOZERO, which Linux never took.
order: 11
story: >
  MAP_NOZERO, a proposal that Linux never took, skips clearing a frame only if it was last used by
  the same uid. Andy Isaacson objected that with N busy users, only about one frame in N would match.
  That is so if frames are well mixed. But the last frame freed is the first handed out, so what
  counts is who else runs between your munmap and your next page fault. Here each user fills a
  buffer, frees it and starts again. They take turns of 4 ms on the CPU. A short job fits in one
  turn, and a long one holds its memory across many.
source:
  title: Andy Isaacson, replying to Davide Libenzi's MAP_NOZERO patches, linux-kernel mailing list, June 2007
scenario: busy-users.scn
views: [owners]
lesson: owner-rule

finding:
  question: >
    MAP_NOZERO skips zeroing a frame that you used last. With 8 busy users, is only one frame in 8
    yours?
  answer: >
    Long jobs get their own frame {before}% of the time, but short jobs {after}%.
  claim: >
    A critic of the patch estimated 12.5% for every job.
  why:
    differs: >
      That holds for long jobs only. A short job takes back the frames that it has just freed,
      before anyone else runs.
  chart: by_users
  row: shares.one_cpu
  before: long
  after: short
  measure: figure

method:
  - >
    The objection was an argument, with no test to copy. So this workload is ours, and nothing is
    fitted.

designs:
  short: { label: Short jobs, settings: { slow: 0 } }
  long: { label: Long jobs, settings: { slow: 1 } }

sizes:
  quick: { about: "About 4,000 page faults for each user.", parameters: { faults: 4000 } }
  published:
    about: "About 50,000. The objection was an argument, with no test to copy."
    parameters: { faults: 50000 }

parameters:
  users:
    label: Busy users
    min: 1
    max: 32
    basis: assumed
    about: The first chart tries many numbers.
  short:
    label: A short job's work on each page
    unit: µs
    min: 1
    max: 8000
    basis: assumed
  long:
    label: A long job's work on each page
    unit: µs
    min: 1
    max: 8000
    basis: assumed
  buffer:
    label: A buffer
    unit: pages
    min: 2
    max: 128
    basis: assumed
    about: On average.
  cores:
    label: CPUs
    min: 1
    max: 8
    basis: assumed
    about: Here all CPUs share one list of free frames. Linux has a list for each.

# From the first sample on, when the frames that nobody had used are gone.
formulas:
  skips: end.clears_skipped - sample[1].clears_skipped
  share: 100 * skips / (end.pgfault - sample[1].pgfault)

charts:
  by_users:
    title: Frames that need no zeroing, as users are added
    about: >
      A short job frees its buffer within one turn on the CPU. A long job's frames go to whoever runs next.
    sweep:
      parameter: users
      quick: [1, 2, 3, 4, 8, 16]
      published: [1, 2, 3, 4, 6, 8, 12, 16]
    x: { label: Busy users, value: users }
    y: &share { label: Frames that you used last, unit: "%", value: share }
    guides: &objection
      - { label: "The critic: one in N", value: 100 / users }
  by_work:
    title: From short jobs to long ones
    about: >
      At the left, the long jobs are cut down to short ones. At 125 µs a page, 32 pages take one whole
      turn. Jobs much longer than that get about one frame in N.
    designs: [long]
    sweep:
      parameter: long
      quick: [10, 30, 125, 500, 4000]
      published: [10, 30, 60, 125, 250, 500, 1000, 2000, 4000, 8000]
    x: { label: Work on each page, unit: µs, value: long, scale: log }
    y: *share
    guides: *objection
  run:
    title: Through one run
    about: Each point covers the time since the one before.
    x: { label: Page faults so far, value: pgfault }
    y:
      label: Clears skipped
      unit: "%"
      value: 100 * (clears_skipped - previous.clears_skipped) / (pgfault - previous.pgfault)
    guides: *objection

tables:
  shares:
    title: Clears skipped
    about: >
      Nothing here was fitted. The shares follow from the length of a turn and from the single list
      of free frames, and a real kernel differs in both.
    rows:
      chosen: { label: With your parameters, unit: "%", value: share }
      one_cpu:
        label: 8 users on one CPU
        unit: "%"
        value: share
        at: { users: 8, cores: 1 }
        published: { short: 12.5, long: 12.5 }
        about: >
          The published figure is the objection's estimate, and not a measurement.
      two_cpus:
        label: 8 users on two CPUs
        unit: "%"
        value: share
        at: { users: 8, cores: 2 }
        about: >
          Two users now run at once, and take each other's frames from the one list. Linux's list
          for each CPU should spare short jobs most of this loss.
