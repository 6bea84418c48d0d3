// Where the simulator departs from a recording.
import { isDeepStrictEqual } from 'node:util';
import { sum } from 'd3-array';
import { runScenario } from '../lib/scenario/index.ts';
import { InputError } from '../lib/text/index.ts';
import type { Plan } from './plan.ts';
import { asRecording, comparableWith, type Recording } from './recording.ts';

type Run = Awaited<ReturnType<typeof runScenario>>;

/** Keyed by line and address, so that one missing VMA does not make all later ones differ. */
function facts({ results, processes, counters }: Recording): Map<string, unknown> {
  const all = new Map<string, unknown>(results.map(({ line, ...it }) => [`line ${line}`, it]));
  for (const [name, count] of Object.entries(counters ?? {})) all.set(name, count);
  for (const [name, { vmas, pages, ...sizes }] of Object.entries(processes)) {
    all.set(`process ${name}`, sizes);
    for (const { start, ...vma } of vmas) all.set(`${name}'s VMA at ${start}`, vma);
    for (const [at, page] of Object.entries(pages)) all.set(`${name}'s page at ${at}`, page);
  }
  return all;
}

function differences(linux: Recording, simulator: Recording): string[] {
  const [real, model] = [facts(linux), facts(simulator)];
  const show = (fact: unknown): string => JSON.stringify(fact)?.slice(0, 160) ?? 'nothing';
  return [...new Set([...real.keys(), ...model.keys()])]
    .filter((key) => !isDeepStrictEqual(real.get(key), model.get(key)))
    .map((key) => `${key}: Linux ${show(real.get(key))}, simulator ${show(model.get(key))}`);
}

/** A report's RSS is the kernel's own count. A recording's is the sum of smaps, which can be less. */
export function simulatedRecording({ report, machine }: Run): Recording {
  const processes = machine.tasks().flatMap(({ pid, name }) => {
    const reported = report.processes?.[name];
    const rss = sum(machine.vmas(pid), (vma) => machine.smaps(vma).rss);
    return reported ? [[name, { ...reported, rss }] as const] : [];
  });
  return asRecording(
    { ...report, processes: Object.fromEntries(processes) },
    String(report.settings.arch),
  );
}

export async function departures({ program }: Plan, linux: Recording): Promise<string[]> {
  try {
    const model = simulatedRecording(await runScenario(program, { state: true }));
    return differences(linux, comparableWith(linux, model));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [`the simulator stops at ${error.message}`];
  }
}
