import { expect, test, vi } from 'vitest';
import { Meter } from '../../lib/benchmark/index.ts';
import { compile } from '../../lib/scenario/index.ts';
import { eventAt } from '../../lib/timeline/index.ts';
import { SavedStates } from '../../web/engine/saved-states.ts';
import { newSession } from '../../web/figure/take-snapshot.ts';

const REQUEST = {
  text: `set ram 1M
file data 6000p
spawn reader
spawn writer
writer: mmap heap 100p rw
parallel
  repeat 60 as i
    reader: pread data {i * 100}p 100p
    reader: sample
  end
  repeat 60
    writer: write heap
    writer: sleep 1ms
  end
end`,
  overrides: {},
};
const SHOWN = { columns: 12, views: ['memory', 'lists'] };
const ignore = () => {};

test('a moment is the same as that stretch of the whole run, and ends with a command', async () => {
  const [whole, part] = [newSession(), newSession()];
  const { measurement } = await whole.measure(REQUEST, ignore);
  const all = await whole.load(REQUEST, ignore);
  const moment = await part.load({ ...REQUEST, from: measurement.samples[9] }, ignore);
  const { kinds, commandEnds, commandLines, mistake } = moment.outline;
  const start = all.outline.commandEnds.filter((_, it) => all.outline.commandLines[it] === 9)[9];

  expect([mistake, commandLines[0], eventAt(moment.outline, 0)]).toEqual([
    undefined,
    9,
    'command_end',
  ]);
  expect(kinds).toEqual(all.outline.kinds.slice(start, start + kinds.length));
  expect(commandEnds.at(-1)).toBe(kinds.length - 1);
  expect(commandEnds.at(-2)).toBeLessThan(10_000);
  expect(commandEnds.at(-1)).toBeGreaterThanOrEqual(10_000);
  for (const step of [kinds.length - 1, 0, 5000]) {
    expect(part.snapshots(moment.id, [step], SHOWN)).toEqual(
      whole.snapshots(all.id, [start + step], SHOWN),
    );
  }
});

test('a moment reached from another run’s checkpoint is the same as one reached from the boot', async () => {
  const request = { ...REQUEST, text: REQUEST.text.replace('1M', '64M') };
  const meter = await Meter.start(compile(request.text));
  while (meter.measurement.samples.length < 40) meter.advance();
  const savedState = meter.save();
  while (meter.advance());
  const { operation } = meter.measurement.samples[50];

  async function look(from) {
    const session = newSession();
    const { id, outline } = await session.load({ ...request, from }, ignore);
    return [outline, session.snapshots(id, [0, 500, outline.kinds.length - 1], SHOWN)];
  }
  expect(await look({ operation, savedState })).toEqual(await look({ operation }));
});

test('a measured run comes back between long operations, so that it can report and be cancelled', async () => {
  const forks =
    'set ram 1G\nspawn p\np: mmap h 128M rw\np: write h\nrepeat 60 as i\np: fork c{i}\nsample\nend';
  const meter = await Meter.start(compile(forks));
  const counts = [0];
  while (meter.advance()) counts.push(meter.measurement.samples.length);
  expect(counts.at(-1)).toBe(60);
  expect(Math.max(...counts.slice(1).map((it, index) => it - counts[index]))).toBeLessThan(20);
});

test('checkpoints are spaced in time, and stop at their budget', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const savedStates = new SavedStates(3500);
  for (let now = 50; now <= 1000; now += 50) {
    vi.advanceTimersByTime(50);
    savedStates.offer({ stateBytes: 1000, save: () => now });
  }
  vi.useRealTimers();
  expect(savedStates.saved).toEqual([150, 300, 450]);
});

test('the way to a far moment reports progress, and can be cancelled', async () => {
  const session = newSession();
  const request = {
    text: 'repeat 1000000000\nend',
    overrides: {},
    from: { operation: 10 ** 12 },
  };
  expect(await session.load(request, () => session.cancel())).toEqual({ kind: 'cancelled' });
});
