// The line that the source pane lights.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filesUnder } from '../../scripts/lib/files.ts';
import { workingLines } from '../../scripts/lib/working-lines.ts';

/** For each event, the lines that are lit for it. */
const lit = {};
for (const path of filesUnder('core', '.c')) {
  const source = readFileSync(path, 'utf8');
  const [lines, work] = [source.split('\n'), workingLines(source)];
  for (const [at, text] of lines.entries()) {
    const [, event] = /^\s+TRACE\((\w+)/.exec(text) ?? [];
    if (event) lit[event] = [...(lit[event] ?? []), lines[work[at + 1] - 1]?.trim() ?? 'no line'];
  }
}

test('no step lights a tracepoint, a cost or a counter', () => {
  const idle = /^(TRACE|charge|machine->counters\.\w+\+\+|no line|[{}]?$)/;
  expect(Object.entries(lit).filter(([, lines]) => lines.some((it) => idle.test(it)))).toEqual([]);
});

test.each([
  ['page_copied', /->value = .*->value/],
  ['cow_shared', /^if \(is_sole_owner/],
  ['pte_wrprotect', /^set_pte\(from/],
  ['access', /cpu_access\(/],
  ['ptrace', /ptrace_may_attach/],
  ['page_fault', /mmu_translate/],
  ['fork', /kernel_clone\(/],
  ['fault_allowed', /access_error/],
  ['pte_zap', /^set_pte\(ptep/],
  ['rmap_visit', /page_check_address/],
])('%s lights the line that does its work', (event, line) => {
  expect(lit[event][0]).toMatch(line);
});
