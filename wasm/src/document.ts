// A YAML text that can say where each of its values stands, so that every mistake has a place.
import * as v from 'valibot';
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  LineCounter,
  parseDocument,
} from 'yaml';
import { fail, InputError, type Place, type Problem, quote } from './problem.ts';
import { MAX_PROBLEMS } from './scenario/parse.ts';

/** Keys and indexes, from the top of the file. */
export type Path = readonly (string | number)[];

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  Object: 'a map',
  Array: 'a list',
  '(string | number)': 'text or a number',
  '(boolean | Object)': 'true, false or a map',
};

function describe({ kind, type, expected, received, message, path }: v.BaseIssue<unknown>): string {
  const last = path?.at(-1);
  if (kind !== 'schema' || type === 'literal') return message;
  if (last?.origin === 'key' && type === 'strict_object') {
    const key = quote(String(last.key));
    return expected === 'never' ? `${key} does not belong here` : `${key} is missing`;
  }
  if (type === 'strict_tuple') return 'expected a pair, such as [1, 20]';
  const wanted =
    TYPES[expected ?? ''] ?? `one of ${expected?.replace(/[()"]/g, '').replaceAll(' |', ',')}`;
  return `expected ${wanted}, not ${TYPES[received] ?? quote(received.replace(/^"|"$/g, ''))}`;
}

export class PlacedDocument {
  readonly #lines = new LineCounter();
  readonly #document: Document;

  constructor(text: string) {
    this.#document = parseDocument(text, {
      prettyErrors: false,
      lineCounter: this.#lines,
      logLevel: 'silent',
    });
    const [error] = this.#document.errors;
    if (error) fail(this.#placeAt(error.pos[0]), error.message);
  }

  read<T extends v.GenericSchema>(schema: T): v.InferOutput<T> {
    const result = v.safeParse(schema, this.#contents());
    if (result.success) return result.output;
    const problems = result.issues.slice(0, MAX_PROBLEMS).map((issue): Problem => {
      const path = (issue.path ?? []).map(({ key }) => key as string | number);
      return { place: this.#placeOf(path), message: describe(issue) };
    });
    throw new InputError(problems);
  }

  /** Does something, and blames the value at `path` for whatever is wrong. */
  at<T>(path: Path, action: () => T): T {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.refuse(path, error.message);
    }
  }

  refuse(path: Path, message: string): never {
    return fail(this.#placeOf(path), message);
  }

  #contents(): unknown {
    try {
      return this.#document.toJS();
    } catch (error) {
      // An alias to nowhere, or so many aliases that they would fill memory.
      return this.refuse([], error instanceof Error ? error.message : String(error));
    }
  }

  #placeAt(offset: number): Place {
    const { line, col } = this.#lines.linePos(offset);
    return { line, column: col, length: 0 };
  }

  /** The place of the path's last key, or of the deepest one that is there. */
  #placeOf(path: Path): Place {
    let node: unknown = this.#document.contents;
    let offset = 0;
    for (const key of path) {
      if (!isCollection(node)) break;
      const marker: unknown = isMap(node)
        ? node.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === key)?.key
        : node.get(key, true);
      if (isNode(marker)) offset = marker.range?.[0] ?? offset;
      node = node.get(key, true);
    }
    return this.#placeAt(offset);
  }
}
