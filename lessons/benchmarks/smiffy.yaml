format: 1
title: "smiffy: looking for leaks"
summary: Can a stranger ever see your old data? The safety check of MAP_NOZERO, which Linux never took.
order: 12
story: >
  MAP_NOZERO, a proposal that Linux never took, hands out frames without clearing them, but only to
  the uid that used them last. To check that, its author wrote smiffy. It runs as a user who owns
  nothing, maps pages with the flag for ever, and must find only zeros. Here three other users keep
  RAM full of secrets and files. A check that cannot fail proves nothing, so smiffy also runs on a
  kernel that does not look at a frame's owner.
source:
  title: Davide Libenzi, "MAP_NOZERO v2", linux-kernel mailing list, 28 June 2007
scenario: smiffy.scn
views: [owners]
lesson: owner-rule

finding:
  question: >
    MAP_NOZERO skips zeroing a frame if you were its last user. Can a stranger ever see your old
    data?
  answer: >
    With the kernel's check of each frame's owner, the stranger finds old data in {after} pages.
    Without the check, in {before}.
  claim: >
    The source's test found no leak in over two days.
  why:
    agrees: >
      Ours is far shorter. Another user's frame is always zeroed first.
  chart: found
  row: found.nonzero
  before: unchecked
  after: checked
  measure: figure

method:
  - >
    The stranger follows the author's program. The other users are ours, and nothing is fitted.

designs:
  checked: { label: With the owner check }
  unchecked: { label: No owner check, settings: { owner_check: "off" } }

sizes:
  quick: { about: 2 s on a machine with 4 MiB of RAM., parameters: { duration: 2000 } }
  published:
    about: A minute. The mail's ran for more than two days, which is out of our reach.
    parameters: { duration: 60000 }

parameters:
  pages:
    label: Pages in a round
    min: 1
    max: 256
    basis: published
  pause:
    label: Pause after a round
    unit: ms
    min: 0
    max: 100
    basis: assumed
    about: It lets the others take smiffy's frames, and leave their own.

formulas:
  taken: end.clears_skipped + end.clears_forced

charts:
  found:
    title: Pages that were not zero
    about: One would be enough to show a leak.
    x: { label: Time, unit: s, value: elapsed - begin.elapsed }
    y: { label: Pages so far, value: nonzero_reads }
    marks:
      - { label: "Real test: 0 leaks", y: 0 }
    watch: [nonzero_reads, clears_skipped]
  by_pause:
    title: Whose frames does smiffy get?
    about: >
      Its own come back uncleared, and still hold zeros, so they test nothing. With no pause it gets
      few others. These runs last 0.5 s.
    designs: [checked]
    sweep:
      parameter: pause
      quick: [0, 1, 2, 5, 10]
      published: [0, 1, 2, 5, 10, 20]
      settings: { duration: 500 }
    x: { label: Pause after a round, unit: ms, value: pause }
    y:
      label: Frames that were not its own
      unit: "%"
      value: 100 * end.clears_forced / taken

tables:
  found:
    title: What smiffy found
    rows:
      nonzero:
        label: Pages that were not zero
        value: end.nonzero_reads
        published: { checked: 0 }
        about: Without the check, a frame that smiffy gets back is counted again, as nothing has cleared it.
      secrets:
        label: Those that held a secret
        value: end.secrets_leaked
        about: The rest held pieces of a file.
  effort:
    title: How hard it looked
    rows:
      rounds: { label: Rounds begun, value: end.tally }
      taken: { label: Frames that it was given, value: taken }
      cleared:
        label: Frames cleared for smiffy
        value: end.clears_forced
        about: These were not its own, and are the real test.
      skipped:
        label: Frames not cleared
        value: end.clears_skipped
        about: As proposed, these are only its own, from an earlier round.
      reclaimed:
        label: Frames freed by reclaim
        value: end.pgsteal
        about: RAM is short, so frames come from the page cache and from swapping too.
