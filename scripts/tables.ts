// `npm run tables -- [SOURCE…] [--check | --quick]`: writes the manual's results from runs of the core.
import { parseArgs } from 'node:util';
import { writeFile } from './lib/files.ts';
import { main, ScriptError } from './lib/run.ts';
import { allSources, pagesOf } from './tables/pages.ts';

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { check: { type: 'boolean' }, quick: { type: 'boolean' } },
  });
  const known = allSources();
  const unknown = positionals.find((it) => !known.includes(it));
  if (unknown) throw new ScriptError(`No page has "${unknown}". There are: ${known.join(', ')}.`);
  const stale: string[] = [];
  for (const source of positionals.length > 0 ? positionals : known) {
    const pages = await pagesOf(source, values.quick ? 'quick' : 'published');
    for (const { path, old, fresh } of pages) {
      console.log(`${source} in ${path}: ${fresh === old ? 'the same' : 'different'}`);
      if (values.quick) writeFile(`build/quick/${source}/${path}`, fresh);
      else if (!values.check) writeFile(path, fresh);
      else if (fresh !== old) stale.push(source);
    }
  }
  if (stale.length > 0) throw new ScriptError(`Run: npm run tables -- ${stale.join(' ')}`);
});
