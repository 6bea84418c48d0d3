// A YAML text that can say where each of its values stands, so that every mistake has a place.

import * as v from 'valibot';
import {
  CST,
  type Document,
  type ErrorCode,
  isCollection,
  isMap,
  isNode,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  parseDocument,
  type Scalar,
  visit,
} from 'yaml';
import {
  fail,
  InputError,
  MAX_PROBLEMS,
  normaliseLines,
  number,
  type Place,
  type Problem,
  quote,
  relayed,
} from '../text/index.ts';

/** Keys and indexes, from the top of the file. */
export type Path = readonly (string | number)[];

const MAX_LENGTH = 128 * 1024;
const MAX_NESTING = 32;
const MAX_VALUES = 10_000;
const MAX_ALIASES = 100;
const TOO_MANY_ALIASES = `YAML is limited to ${MAX_ALIASES} uses of aliases (*name)`;

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  null: 'nothing',
  Object: 'a map',
  Array: 'a list',
  '(string | number)': 'text or a number',
  '(boolean | Object)': 'true, false or a map',
};

export const pathOf = ({
  path = [],
}: {
  readonly path?: readonly v.IssuePathItem[] | undefined;
}): Path => path.map(({ key }) => key as string | number);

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

const UNQUOTED: readonly ErrorCode[] = [
  'BLOCK_AS_IMPLICIT_KEY',
  'BAD_SCALAR_START',
  'UNEXPECTED_TOKEN',
];

/** The library's own words for a sign in unquoted text do not say what to do about it. */
function adviceOn(line: string, code: ErrorCode): string | undefined {
  const [, key, value = ''] = /^\s*(\w{1,40}): +(\S.*)$/.exec(line) ?? [];
  if (!key || !UNQUOTED.includes(code)) return undefined;
  const sign = /^[^\p{L}\p{N}]|:(?= |$)/u.exec(value)?.[0];
  return sign && `YAML gives the ${quote(sign)} a meaning of its own; put the ${key} in quotes`;
}

export class PlacedDocument {
  readonly #lines = new LineCounter();
  readonly #document: Document;
  readonly #text: string;

  constructor(source: string) {
    if (source.length > MAX_LENGTH) fail(undefined, 'YAML is limited to 128 KiB');
    const text = normaliseLines(source);
    this.#text = text;
    this.#refuseExcess(text);
    this.#document = parseDocument(text, {
      prettyErrors: false,
      logLevel: 'silent',
    });
    const [error] = this.#document.errors;
    if (error) {
      const place = this.#placeAt(error.pos[0]);
      fail(
        place,
        adviceOn(text.split('\n')[place.line - 1] ?? '', error.code) ?? relayed(error.message),
      );
    }
    this.#checkAliases();
  }

  read<T extends v.GenericSchema>(schema: T): v.InferOutput<T> {
    const result = v.safeParse(schema, this.contents());
    if (result.success) return result.output;
    const problems = result.issues
      .slice(0, MAX_PROBLEMS)
      .map((issue): Problem => ({ place: this.placeOf(pathOf(issue)), message: describe(issue) }));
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

  /** Makes each unquoted value under these keys the text that was typed, so that 4.10 is not 4.1. */
  keepAsTyped(keys: readonly string[]): void {
    for (const scalar of this.#unquotedUnder(keys))
      if (scalar.value !== null) scalar.value = scalar.source;
  }

  /** The places of the unquoted values under these keys that a "#" has cut short. */
  cutByComments(keys: readonly string[]): Place[] {
    return this.#unquotedUnder(keys)
      .filter(({ comment }) => comment !== undefined)
      .map(({ range }) => this.#placeAt(range?.[1] ?? 0));
  }

  #unquotedUnder(keys: readonly string[]): Scalar[] {
    const found: Scalar[] = [];
    for (const key of keys) {
      const node = isMap(this.#document.contents) ? this.#document.get(key, true) : undefined;
      if (isNode(node))
        visit(node, { Scalar: (_, it) => void (it.type === 'PLAIN' && found.push(it)) });
    }
    return found;
  }

  refuse(path: Path, message: string): never {
    return fail(this.placeOf(path), message);
  }

  contents(): unknown {
    try {
      return this.#document.toJS({ maxAliasCount: MAX_ALIASES + 1 });
    } catch (error) {
      // Aliases of aliases, which could fill memory.
      if (error instanceof ReferenceError) return this.refuse([], TOO_MANY_ALIASES);
      return this.refuse([], relayed((error as Error).message));
    }
  }

  /** The library recurses into each level, and compares each key with every other. */
  #refuseExcess(text: string): void {
    const parser = new Parser(this.#lines.addNewLine);
    const refuse = (limit: string): never =>
      fail(this.#placeAt(parser.offset), `YAML is limited to ${limit}`);
    let values = 0;
    this.#lines.addNewLine(0);
    for (const lexeme of new Lexer().lex(text)) {
      Array.from(parser.next(lexeme));
      if (parser.stack.filter(CST.isCollection).length > MAX_NESTING)
        refuse(`${MAX_NESTING} levels inside one another`);
      if (CST.tokenType(lexeme)?.endsWith('scalar') && ++values > MAX_VALUES)
        refuse(`${number(MAX_VALUES)} keys and values`);
    }
  }

  #checkAliases(): void {
    let aliases = 0;
    visit(this.#document, {
      Alias: (_, alias, ancestors) => {
        const place = this.#placeAt(alias.range?.[0] ?? 0);
        if (++aliases > MAX_ALIASES) fail(place, TOO_MANY_ALIASES);
        const name = `the alias ${quote(`*${alias.source}`)}`;
        const target =
          alias.resolve(this.#document) ?? fail(place, `${name} has no anchor before it`);
        if (ancestors.includes(target)) fail(place, `${name} is inside its own anchor`);
      },
    });
  }

  #placeAt(offset: number): Place {
    const { line, col } = this.#lines.linePos(offset);
    return { line, column: col, length: 0 };
  }

  /** From a place in the text at `path` to that place in the file. Only a `|` block keeps its lines. */
  placeInside(path: Path, place: Place | undefined): Place {
    const node: unknown = this.#document.getIn(path, true);
    if (!place || !isScalar(node) || node.type !== 'BLOCK_LITERAL') return this.placeOf(path);
    const line = this.#placeAt(node.range?.[0] ?? 0).line + place.line;
    const inside = String(node.value).split('\n')[place.line - 1] ?? '';
    const indent = (this.#text.split('\n')[line - 1]?.length ?? 0) - inside.length;
    return { ...place, line, column: place.column + Math.max(0, indent) };
  }

  /** The place of the path's last key, or of the deepest one that is there. */
  placeOf(path: Path): Place {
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
