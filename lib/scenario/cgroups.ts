// A memory cgroup's figures, under the names of Linux's files.
import { type Cgroup, MEMCG_FIGURE_NAMES, type MemcgFigure } from '../../wasm/index.ts';

export interface CgroupReport {
  'memory.current': number;
  'memory.max': number;
  'memory.stat': Record<string, number>;
  'memory.events': Record<string, number>;
}

/** `memory.current`, `memory.stat.anon` or `memory.events.oom_kill`. */
function pathOf(figure: MemcgFigure): string {
  if (figure.startsWith('memory_')) return figure.replace('_', '.');
  return figure.startsWith('events_')
    ? `memory.${figure.replace('_', '.')}`
    : `memory.stat.${figure}`;
}

/** In the core's order. */
export const CGROUP_PATHS = MEMCG_FIGURE_NAMES.map(pathOf);

export function cgroupFiles({ figures }: Cgroup): CgroupReport {
  const linesOf = (file: string): Record<string, number> =>
    Object.fromEntries(
      MEMCG_FIGURE_NAMES.filter((it) => pathOf(it).startsWith(file)).map((it) => [
        pathOf(it).slice(file.length + 1),
        figures[it],
      ]),
    );
  return {
    'memory.current': figures.memory_current,
    'memory.max': figures.memory_max,
    'memory.stat': linesOf('memory.stat'),
    'memory.events': linesOf('memory.events'),
  };
}
