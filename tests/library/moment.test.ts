import { expect, test, vi } from 'vitest';
import {
  jobOfMoment,
  Meter,
  parseBenchmark,
  stretchOf,
  writtenIn,
} from '../../lib/benchmark/index.ts';
import { compile } from '../../lib/scenario/index.ts';
import { plainText } from '../../lib/text/index.ts';
import { eventAt } from '../../lib/timeline/index.ts';
import { SavedStates } from '../../web/engine/saved-states.ts';
import { newSession } from '../../web/figure/take-snapshot.ts';
import { BENCHMARK, ourBenchmark, SCENARIO } from '../support/benchmark.ts';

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
    expect(await part.snapshots(moment.id, [step], SHOWN)).toEqual(
      await whole.snapshots(all.id, [start + step], SHOWN),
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
    return [outline, await session.snapshots(id, [0, 500, outline.kinds.length - 1], SHOWN)];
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

/** As the page does it. */
async function open(benchmark, chart, design, at) {
  const find = (list, id) => list.find((it) => it.id === id);
  const moment = {
    chart: find(benchmark.charts, chart),
    design: find(benchmark.designs, design),
    at,
  };
  const { overrides } = jobOfMoment(benchmark, { size: 'quick', changed: {} }, moment);
  const [session, request] = [
    newSession(),
    { text: writtenIn(benchmark.scenario, overrides), overrides },
  ];
  const { from, to, counter, earlier } = stretchOf(
    moment,
    (await session.measure(request, ignore)).measurement,
  );
  const until = counter && { counter, before: to.operation };
  const { id, outline } = await session.load(
    { ...request, from: { operation: from?.operation ?? 0, until } },
    ignore,
  );
  const events = Array.from(outline.kinds, (_, step) => eventAt(outline, step));
  const [first] = await session.snapshots(id, [0], SHOWN);
  return { events, earlier, counter, sentence: plainText(first.sentence) };
}

test('a point opens at the first fault that it counts, the last point and a sweep’s too', async () => {
  const tiny = parseBenchmark('tiny', BENCHMARK, () => SCENARIO);
  const faults = ({ events }) => events.filter((it) => it === 'page_fault').length;
  const [second, last, swept] = [
    await open(tiny, 'curve', 'wide', 2),
    await open(tiny, 'curve', 'wide', 4),
    await open(tiny, 'sweep', 'wide', 3),
  ];
  // Rounds of 2, 4, 6 and 8 pages; in the sweep, the last round has 12.
  expect([second, last, swept].map(faults)).toEqual([18, 8, 12]);
  for (const { sentence } of [second, last, swept])
    expect(sentence).toMatch(/^p tries to write 1 to heap\[0\]/);
  await expect(open(tiny, 'sweep', 'wide', 7)).rejects.toThrow('no point at 7');
});

test('the file server’s major faults are reached from a later point, and the boot’s are not', async () => {
  const server = ourBenchmark('file-server');
  const off = await open(server, 'major_faults', 'off', 100);
  expect(off).toMatchObject({
    earlier: true,
    sentence: expect.stringMatching(/^shell tries to run code in code/),
  });
  expect(off.events.slice(0, 30)).toContain('cache_fill');
  expect((await open(server, 'major_faults', 'on', 100)).counter).toBeUndefined();
}, 30_000);

test('AIM7’s collapse opens at a wait for a lock, and ends though no command does', async () => {
  const { events } = await open(ourBenchmark('aim7'), 'throughput', 'shared', 10_000);
  expect(events.slice(0, 100)).toContain('lock_wait');
  expect(events.length).toBeLessThanOrEqual(20_001);
}, 30_000);
