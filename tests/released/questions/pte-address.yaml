format: 1
id: pte-address
title: Where is the PTE?
parameters:
  page_bytes: [64, 128, 256]
  table: 8..20
  page: 17..60
  frame: 30..60
  offset: 1..page_bytes - 1
  address: page * page_bytes + offset
setup: |
  set arch teaching
  set address_bits 14
  set page_size {page_bytes}
  set entry_size 2
  set ram {64 * page_bytes}
  spawn app
  app: table frame={table}
  app: map {page - 3} frame={frame + 2}
  app: map {page} frame={frame}
  app: map {page + 2} frame={frame - 1}
scenario: |
  app: read {address}
figures:
  index: walk_step.index
prompt: |
  A machine has addresses of 14 bits, and pages of {page_bytes} bytes.
  Its linear page table starts at frame {table}, and each entry is 2 bytes.
ask: The process reads `{hex(address)}`. Which two physical addresses does the MMU read?
answer:
  The PTE: hex(walk_step.table * page_size + walk_step.index * entry_size)
  The data: hex(command[-1].physical)
explanation: |
  The page number is {index}, so its PTE lies {index} × 2 bytes after the table's start, {hex(table * page_bytes)}.
  That entry names frame {frame}, and the offset is {hex(offset)}.
views: walk
at: access
