// The page's half of the pictures. Each is fetched when it is first needed.

import type { View } from '../../lib/lesson/index.ts';
import type { Picture, Pictures } from '../stage/picture.ts';
import { foldersOf, viewsDrawn } from './index.ts';

const FILES = import.meta.glob<Picture>('./*/picture.{ts,tsx}', { import: 'default' });

async function loadPicture(name: string): Promise<Pictures[number]> {
  const load = FILES[`./${name}/picture.ts`] ?? FILES[`./${name}/picture.tsx`];
  if (!load) throw new Error(`the folder ${name} has no picture`);
  return [name, await load()];
}

export async function loadPictures(views: readonly View[]): Promise<Pictures> {
  const pictures = await Promise.all(foldersOf(viewsDrawn(views)).map(loadPicture));
  return pictures.sort(([, a], [, b]) => Number(b.leads ?? false) - Number(a.leads ?? false));
}
