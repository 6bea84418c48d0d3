// The figures of docs/performance.md. `npm run bench -- kernel scale` measures only the sections named,
// and with --write their tables go into that page.
import { mkdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { builds } from './bench/builds.ts';
import { curves } from './bench/curves.ts';
import { measure, type Section } from './bench/figures.ts';
import { kernel } from './bench/kernel.ts';
import { published, quick } from './bench/lab.ts';
import { size, steps } from './bench/lessons.ts';
import { replay } from './bench/replay.ts';
import { scale } from './bench/scale.ts';
import { readText, writeFile } from './lib/files.ts';
import { main, ScriptError } from './lib/run.ts';
import { requireTools } from './lib/tools.ts';
import { rewrite } from './tables/markdown.ts';
import { TIMED_PAGE } from './tables/pages.ts';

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
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { write: { type: 'boolean' } },
  });
  const chosen = positionals.length > 0 ? positionals : names;
  const sections = chosen.map((name) => {
    const section = SECTIONS[name];
    if (!section) throw new ScriptError(`No section "${name}": there are ${names.join(', ')}.`);
    return { name, section };
  });
  requireTools();
  mkdirSync('build', { recursive: true });
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}\n`);
  for (const { name, section } of sections) {
    const text = await measure(section);
    if (values.write) writeFile(TIMED_PAGE, await rewrite(readText(TIMED_PAGE), name, () => text));
  }
});
