import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  packLink,
  parsePosition,
  positionOf,
  readLink,
  stepOf,
  stepsOf,
} from '../../lib/link/index.ts';
import { eventAt } from '../../lib/timeline/index.ts';
import { EVENT_NAMES } from '../../wasm/index.ts';
import { everyStep, traced } from '../support/run.ts';
import { SEED, sampleScenarios } from '../support/scenarios.ts';

const FORK = 'spawn p\np: mmap h 2p rw\np: write h 7\np: fork c\nc: write h[1] 42';
const outlineOf = async (text) => (await traced(text)).outline();
const packed = (json) => `s=1.${deflateRawSync(json).toString('base64url')}`;

test('every step has a position that leads back to it', async () => {
  for (const text of sampleScenarios(10)) {
    const timeline = await traced(text);
    const outline = timeline.outline();
    const steps = everyStep(timeline);
    expect(steps.map((step) => stepOf(outline, parsePosition(positionOf(outline, step))))).toEqual(
      steps,
    );
  }
});

test('a position survives new tracepoints, and falls back when its own is gone', async () => {
  const now = await outlineOf(FORK);
  const position = parsePosition('3:page_fault:2');
  // The same run in a release with an extra step before each of today's.
  const extra = EVENT_NAMES.indexOf('tlb_hit');
  const later = {
    kinds: Uint8Array.from([...now.kinds].flatMap((kind) => [extra, kind])),
    commandEnds: now.commandEnds.map((step) => 2 * step + 1),
  };
  expect(stepOf(later, position)).toBe(2 * stepOf(now, position) + 1);
  for (const gone of ['4:no_such_event', '4:pte_copy:3', '4']) {
    expect(eventAt(now, stepOf(now, parsePosition(gone)))).toBe('fork');
  }
});

test('expect lines do not count, so adding one moves no position', async () => {
  const [plain, checked] = [
    await outlineOf(FORK),
    await outlineOf(FORK.replaceAll('\n', '\nexpect pgfree == 0\n')),
  ];
  expect([checked.kinds, checked.commandEnds]).toEqual([plain.kinds, plain.commandEnds]);
});

test('a range of bare commands takes them in whole', async () => {
  const outline = await outlineOf(FORK);
  const range = (from, to) =>
    stepsOf(outline, { from: parsePosition(from), to: parsePosition(to) });
  expect(range('4', '4')).toEqual([outline.commandEnds[3] + 1, outline.commandEnds[4]]);
  expect(range('0', '99')).toEqual([0, outline.kinds.length - 1]);
  expect(() => range('4', '3')).toThrow('ends before it starts');
  expect(() => range('5:page_copied', '5:page_fault')).toThrow('ends before it starts');
});

test('any text comes back from a link, and a cut link is never misread', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 3000 }), fc.nat(), (scenario, cut) => {
      const link = packLink({ scenario, at: '4' });
      expect(readLink(link)).toEqual({ scenario, at: '4' });
      let read = { scenario, at: '4' };
      try {
        read = readLink(link.slice(0, 1 + (cut % (link.length - 1))));
      } catch ({ message }) {
        expect(message).toContain('cut off');
      }
      expect(read).toEqual({ scenario, at: '4' });
    }),
    { seed: SEED },
  );
});

test('the format is plain deflated JSON, which other programs can write', () => {
  expect(readLink(`${packed('{"scenario":"spawn p","views":7,"later":"x"}')}&theme=dark`)).toEqual({
    scenario: 'spawn p',
    theme: 'dark',
  });
  expect(readLink(`${packed('{"at":"4"}')}).`)).toEqual({ at: '4' });
});

test.each([
  ['s=3.AAAA', 'newer version'],
  [packed('null'), 'cut off or damaged'],
  [packed(`{"scenario":"${'#'.repeat(50 * 2 ** 20)}"}`), 'limit of 8 MiB'],
])('bad link %# is refused', (link, message) => {
  expect(() => readLink(link)).toThrow(message);
});
