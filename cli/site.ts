// `mmscope site`: the app and an instructor's lessons, as files for a static host.
import { cpSync, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { FOLDER_PATH } from '../lib/lesson/index.ts';
import { count, printable } from '../lib/text/index.ts';
import { check } from './check.ts';
import { Folder, type Survey } from './folder.ts';
import { fileError, UsageError } from './input.ts';
import { listFilesInWorker } from './site-files.ts';
import { pageWithFolder, SITE } from './site-page.ts';

interface Options {
  readonly output: string;
  readonly name?: string;
  readonly strict?: boolean;
}

function writing(output: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw error instanceof UsageError ? error : fileError(output, error);
  }
}

/** Writing over an earlier site would leave its withdrawn lessons there, and clearing it might lose more. */
function refuseUsed(output: string, target: string): void {
  if (existsSync(target) && (!statSync(target).isDirectory() || readdirSync(target).length > 0))
    throw new UsageError(`${printable(output)}: expected a new or empty folder`);
}

async function passes(
  path: string,
  { lessons, passedOver }: Survey,
  strict: boolean,
): Promise<boolean> {
  for (const note of passedOver) console.log(note);
  if (lessons.length === 0) throw new UsageError(`${printable(path)}: there is no lesson in it`);
  await check(
    lessons.map(({ name }) => join(path, name)),
    { strict },
  );
  return !process.exitCode;
}

function addLessons(output: string, name: string, { cards, lessons }: Survey): void {
  const folder = join(output, FOLDER_PATH);
  mkdirSync(folder);
  for (const { id, text } of lessons) writeFileSync(join(folder, `${id}.md`), text);
  writeFileSync(join(folder, 'index.json'), JSON.stringify(cards));
  writeFileSync(join(output, 'index.html'), pageWithFolder(name, { live: false }));
  listFilesInWorker(output);
}

export async function site(
  path: string | undefined,
  { output, name, strict = false }: Options,
): Promise<void> {
  if (name !== undefined && path === undefined)
    throw new UsageError('--name needs a folder of your own lessons, whose name it gives');
  // `absent/../used` does not exist until copying has made `absent`.
  const target = resolve(output);
  writing(output, () => refuseUsed(output, target));
  const folder = path === undefined ? undefined : new Folder(path);
  const survey = folder?.survey();
  if (path !== undefined && survey && !(await passes(path, survey, strict))) {
    console.error('Nothing was written.');
    return;
  }
  writing(output, () => {
    cpSync(SITE, target, { recursive: true });
    if (folder && survey) addLessons(target, name ?? folder.name, survey);
  });
  const cards = survey?.cards ?? [];
  console.log(`Wrote ${printable(output)}, with ${count(cards.length, 'lesson')} of your own`);
  for (const { id } of cards) console.log(`  #/lessons/${encodeURIComponent(id)}`);
}
