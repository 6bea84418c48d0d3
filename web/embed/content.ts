// Finds what an element is to show: a lesson of ours, a file, or its own text.
import { findLesson } from '../../wasm/src/lesson/catalogue.ts';
import { type Lesson, looksLikeLesson } from '../../wasm/src/lesson/lesson.ts';
import { parseLesson } from '../../wasm/src/lesson/parse.ts';
import { fail, InputError } from '../../wasm/src/problem.ts';
import type { Attributes } from '../../wasm/src/share/setup.ts';
import { readText } from '../../wasm/src/text.ts';

export type Content = { readonly lesson: Lesson } | { readonly scenario: string };

const PATIENCE_MS = 20_000;

async function* chunksOf({ body }: Response): AsyncGenerator<Uint8Array> {
  const reader = body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) yield read.value;
}

async function fetchText(src: string, signal: AbortSignal): Promise<string> {
  const refuse = (why: string): never => fail(undefined, `could not load ${src}: ${why}`);
  try {
    const response = await fetch(src, {
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    if (!response.ok) refuse(`the server answered ${response.status}`);
    const text = await readText(chunksOf(response));
    return /^\s*<(!doctype|html)/i.test(text)
      ? refuse('it is a web page, not a scenario or a lesson')
      : text;
  } catch (error) {
    if (error instanceof InputError) throw error;
    return refuse(
      location.protocol === 'file:'
        ? 'a page opened from a file cannot fetch others; put the scenario inside the element'
        : 'the server cannot be reached, or does not let this page read it',
    );
  }
}

export async function loadContent(
  { lesson, src, scenario }: Attributes,
  signal: AbortSignal,
): Promise<Content> {
  if (lesson && src) fail(undefined, 'give this figure a lesson or a src, not both');
  if (lesson) return { lesson: findLesson(lesson.trim()) };
  const text = src ? await fetchText(src, signal) : scenario;
  if (!text?.trim()) {
    fail(
      undefined,
      src
        ? `${src} is empty`
        : 'this figure has no lesson, no src and no scenario; if a link gave it, that may be cut off',
    );
  }
  return looksLikeLesson(text) ? { lesson: parseLesson(text) } : { scenario: text };
}
