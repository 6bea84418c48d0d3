format: 1
id: loop-misses
title: A loop that is too long
parameters:
  policy: [fifo, lru, mru, opt]
  frames: 3..4
setup: |
  spawn app
  references 1,2,3,4,5,1,2,3,4,5,1,2,3,4,5
scenario: |
  app: replay {policy} {frames}
prompt: |
  A program loops three times over pages 1 to 5, with {frames} frames that start empty.
ask: How many misses does the policy `{policy}` have?
answer: replay_misses
unit: misses
views: textbook
at: replay
