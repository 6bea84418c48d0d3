// The figures of docs/performance.md. `npm run bench -- kernel scale` measures only the sections named.
import { mkdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { builds } from './bench/builds.ts';
import { curves } from './bench/curves.ts';
import { print, type Section } from './bench/figures.ts';
import { kernel } from './bench/kernel.ts';
import { published, quick } from './bench/lab.ts';
import { size, steps } from './bench/lessons.ts';
import { replay } from './bench/replay.ts';
import { scale } from './bench/scale.ts';
import { main, ScriptError } from './lib/run.ts';
import { requireTools } from './lib/tools.ts';

const SECTIONS: Readonly<Record<string, Section>> = {
  kernel,
  builds,
  scale,
  replay,
  curves,
  quick,
  published,
  steps,
  size,
};

await main(async () => {
  const names = Object.keys(SECTIONS);
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : names;
  const sections = chosen.map((name) => {
    const section = SECTIONS[name];
    if (!section) throw new ScriptError(`No section "${name}": there are ${names.join(', ')}.`);
    return section;
  });
  requireTools();
  mkdirSync('build', { recursive: true });
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}\n`);
  for (const section of sections) await print(section);
});
