// Fetches the pictures of some views, and gives their styles to the page or the element.
import { type RefObject, useLayoutEffect } from 'react';
import type { View } from '../../lib/lesson/index.ts';
import type { Pictures } from '../stage/picture.ts';
import { Fetched, useFetched } from '../ui/onDemand.tsx';
import { foldersOf, viewsDrawn } from '../views/index.ts';
import { loadPictures } from '../views/load.ts';

const fetched = new Map<string, Fetched<Pictures>>();
const sheets = new Map<string, CSSStyleSheet>();

export function picturesOf(views: readonly View[]): Fetched<Pictures> {
  const key = foldersOf(viewsDrawn(views)).join();
  const pictures = fetched.get(key) ?? new Fetched(() => loadPictures(views));
  fetched.set(key, pictures);
  return pictures;
}

/** A constructed sheet, since a Content-Security-Policy may forbid a <style>. */
export function adopt(root: Document | ShadowRoot, style: string): void {
  let sheet = sheets.get(style);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
    sheets.set(style, sheet);
  }
  if (!root.adoptedStyleSheets.includes(sheet))
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

export function adoptStyles(pictures: Pictures, within: Element | null): void {
  const root = within?.getRootNode();
  if (!(root instanceof Document || root instanceof ShadowRoot)) return;
  for (const [, { style }] of pictures) if (style) adopt(root, style);
}

export function usePictures(
  views: readonly View[],
  within: RefObject<Element | null>,
): Pictures | undefined {
  const pictures = useFetched(picturesOf(views));
  useLayoutEffect(() => adoptStyles(pictures ?? [], within.current), [pictures, within]);
  return pictures;
}
