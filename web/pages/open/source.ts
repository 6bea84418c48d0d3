// Reads a lesson, a scenario or a benchmark from an address or a file, and notes where it came from.

import { scenarioNamedIn, withScenario } from '../../../lib/benchmark/index.ts';
import { fail, InputError, readText } from '../../../lib/text/index.ts';
import { chunksOf } from '../../../lib/trace/index.ts';

export interface Source {
  readonly text: string;
  /** To follow the word "from". */
  readonly origin: string;
}

/** After any redirects, and without a user name, which could pose as the host. */
function originOf(url: string): string {
  const { host, pathname } = new URL(url);
  return host ? `${host}${pathname}` : 'a link';
}

const PATIENCE_MS = 20_000;

async function fetchText(src: string, signal: AbortSignal): Promise<Source> {
  const refuse = (why: string): never => fail(undefined, `could not load ${src}: ${why}`);
  try {
    const response = await fetch(src, {
      // A host may let the browser reuse a file for minutes after its author has changed it.
      cache: 'no-cache',
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    if (!response.ok) refuse(`the server answered ${response.status}`);
    const text = await readText(chunksOf(response.body));
    return /^\s*<(!doctype|html)/i.test(text)
      ? refuse('it is a web page, not a scenario or a lesson')
      : { text, origin: originOf(response.url) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    return refuse(
      location.protocol === 'file:'
        ? 'a page opened from a file cannot fetch others; put the scenario inside the element'
        : 'the server cannot be reached, or does not let this page read it',
    );
  }
}

/** A benchmark comes with the scenario that lies beside it. */
export async function fetchSource(src: string, signal: AbortSignal): Promise<Source> {
  const source = await fetchText(src, signal);
  const name = scenarioNamedIn(source.text);
  if (!name) return source;
  const beside = await fetchText(new URL(name, new URL(src, document.baseURI)).href, signal);
  return { ...source, text: withScenario(source.text, beside.text) };
}

export async function readFile(file: File): Promise<Source> {
  try {
    return { text: await readText(chunksOf(file.stream())), origin: `the file ${file.name}` };
  } catch (error) {
    const why = error instanceof InputError ? error.message : 'it is a folder, or has gone';
    return fail(undefined, `could not read ${file.name}: ${why}`);
  }
}
