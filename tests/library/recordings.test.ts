import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { simulatedRecording } from '../../recorder/compare.ts';
import { formatRecording, parseRecording } from '../../recorder/format.ts';
import { asRecording, comparableWith } from '../../recorder/recording.ts';
import { filesUnder } from '../../scripts/lib/files.ts';
import { run } from '../support/run.ts';

const SCENARIOS = filesUnder('tests/recordings', '.scn');
const read = (path) => readFileSync(path, 'utf8');

async function expectAgreement(path, overrides = {}) {
  const linux = parseRecording(read(path.replace(/scn$/, 'json')));
  const outcome = await runScenario(compile(read(path), overrides), { state: true, check: true });
  const { report } = outcome;
  expect(report.failures).toEqual([]);
  expect(report.settings).toMatchObject(overrides);
  expect(comparableWith(linux, simulatedRecording(outcome))).toEqual(linux);
}

test.each(SCENARIOS)('%s agrees with Linux', (path) => expectAgreement(path));

// Huge pages always bring the buddy allocator with them.
test.each(SCENARIOS.filter((path) => !/^set thp /m.test(read(path))))(
  '%s agrees with Linux under the buddy allocator',
  (path) => expectAgreement(path, { allocator: 'buddy' }),
);

test("a recording's file is short, and loses nothing, where pages come in runs", async () => {
  const report = await run(`set thp always
    spawn p
    p: mmap h 6M rw at=0x20000000
    p: write h[0:1024] 7
    p: read h[1000:1100]
    p: fork c
    c: write h[100] 8
    c: munmap h[600]`);
  const recording = asRecording(report, 'x86-64');
  const text = formatRecording('6.1', recording);
  expect(text.length).toBeLessThan(4000);
  expect(parseRecording(text)).toEqual(recording);
});
