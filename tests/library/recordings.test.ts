import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { asRecording, comparableWith } from '../../recorder/recording.ts';
import { filesUnder } from '../../scripts/lib/files.ts';
import { run } from '../support/run.ts';

test.each(filesUnder('tests/recordings', '.scn'))('%s agrees with Linux', async (path) => {
  const { results, processes } = JSON.parse(readFileSync(path.replace(/scn$/, 'json'), 'utf8'));
  const report = await run(readFileSync(path, 'utf8'));
  expect(report.failures).toEqual([]);
  const linux = { results, processes };
  expect(comparableWith(linux, asRecording(report, report.settings.arch))).toEqual(linux);
});
