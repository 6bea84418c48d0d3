// Writes wasm/generated/: the TypeScript twin of what the C declares, and the module itself.
import { readFileSync } from 'node:fs';
import { compress, init } from '@bokuweb/zstd-wasm';
import { filesUnder, readText, writeFile } from './files.ts';
import { ScriptError } from './run.ts';

interface Field {
  name: string;
  /** A scalar such as NUMBER, an object such as VMA, or ENUM. */
  macro: string;
  enumName: string | undefined;
}

interface Message {
  macro: string;
  name: string;
  fields: Field[];
}

/** A line of core/designs.def. */
interface Design {
  setting: string;
  name: string;
  struct: string;
  ceilings: Record<string, number>;
}

type Bit = [position: number, name: string, meaning: string];

const DESIGNS = 'core/designs.def';
const HEADER = '// Generated from the C sources by scripts/lib/generate.ts.\n';
const SCALARS: Record<string, string> = {
  NUMBER: 'number',
  SIGNED: 'number',
  BIG: 'bigint',
  FLAG: 'boolean',
  TEXT: 'string',
};

const camel = (name: string): string => name.replace(/_(.)/g, (_, c: string) => c.toUpperCase());
const pascal = (name: string): string => camel(`_${name.toLowerCase()}`);
const json = JSON.stringify;

/** `enum verb { VERB_READ }` becomes `VERB = { read: 0 }`. Names with no shared prefix stay. */
function enumeration(name: string, body: string): string {
  const members = body.split(',').flatMap((member) => {
    const [, label, value] = /(\w+)(?:\s*=\s*(\d+))?/.exec(member) ?? [];
    return label && !label.startsWith('NR_') ? [{ label, value }] : [];
  });
  const prefix = /^[A-Z]+_/.exec(members[0]?.label ?? '')?.[0] ?? '';
  const strip = prefix !== '' && members.every(({ label }) => label.startsWith(prefix));
  const entries = members.map(({ label, value }, index) => [
    strip ? label.slice(prefix.length).toLowerCase() : label.replace(/^OK$/, 'ok'),
    value === undefined ? index : Number(value),
  ]);
  const constant = name.toUpperCase();
  return `export const ${constant} = ${json(Object.fromEntries(entries))} as const;
export type ${pascal(name)} = keyof typeof ${constant};`;
}

function enumerations(): string[] {
  return filesUnder('core', '.h')
    .map((path) => readText(path).replace(/\/\*.*?\*\//gs, ''))
    .flatMap((text) => [...text.matchAll(/^enum (\w+) \{([^}#]*)\}/gm)])
    .map(([, name = '', body = '']) => enumeration(name, body));
}

/** The members of a struct of words, each with its comment. */
function members(path: string): Record<string, string> {
  const lines = readText(path).matchAll(/^ {4}uint64_t (\w+);(?: *\/\* (.*) \*\/)?$/gm);
  const struct = /^struct .*?^\};/ms.exec(readText(path));
  const end = (struct?.index ?? 0) + (struct?.[0].length ?? 0);
  return Object.fromEntries(
    [...lines].filter(({ index }) => index < end).map(([, name, comment = '']) => [name, comment]),
  );
}

function costNames(): string[] {
  const costs = readText('core/time/costs.def').matchAll(/^COST\((\w+),/gm);
  return [...costs].map(([, name = '']) => name.toLowerCase());
}

function costFunctions(): string[] {
  const costs = readText('core/time/costs.def').matchAll(/^COST\(\w+, \d+, "(\w+)"/gm);
  return [...new Set([...costs].map(([, name = '']) => name))];
}

/** `RAM(4G) SWAP(512M)` becomes `{ ram, swap }`, in bytes. */
function ceilings(text: string): Record<string, number> {
  return Object.fromEntries(
    [...text.matchAll(/(RAM|SWAP)\((\d+)([MG])\)/g)].map(([, name = '', amount, unit]) => [
      name.toLowerCase(),
      Number(amount) * 2 ** (unit === 'G' ? 30 : 20),
    ]),
  );
}

/** Each is numbered by its place among those of its setting, so none may be passed over. */
function designs(): Design[] {
  return [...readText(DESIGNS).matchAll(/^([A-Z_]+)\(.*/gm)].map(([line, macro = '']) => {
    const [, struct, name, rest = ''] = /\(\w+, *(\w+), *"([a-z\d][\w.-]*)"(.*)\)/.exec(line) ?? [];
    if (!struct || !name)
      throw new ScriptError(`${DESIGNS}: expected ${macro}(ID, struct, "name"), not ${line}`);
    return { setting: macro.toLowerCase(), name, struct, ceilings: ceilings(rest) };
  });
}

function designsBySetting(all: Design[]): Record<string, Record<string, Design['ceilings']>> {
  const settings: Record<string, Record<string, Design['ceilings']>> = {};
  for (const it of all) settings[it.setting] = { ...settings[it.setting], [it.name]: it.ceilings };
  return settings;
}

/** An architecture's own file, followed by the files of each neighbour that it includes. */
function archSource({ struct }: Design): string {
  const files = filesUnder('core/mmu/arch', '.c', '.h');
  const own = files.find((path) => readText(path).includes(`const struct arch ${struct} =`));
  if (!own) throw new ScriptError(`No file in core/mmu/arch defines ${struct}.`);
  const shared = files.filter((path) =>
    readText(own).includes(`#include "${path.slice('core/'.length, -1)}h"`),
  );
  return [...new Set([own, ...shared])].map(readText).join('\n');
}

/** The bits that an architecture's comments explain (see core/mmu/arch.h), highest first. */
function entryBits(arch: Design): { pte: Bit[]; hardwarePte: Bit[] } {
  const source = archSource(arch).replace(/\n \*(?!\/)/g, '');
  // The x86 formats share their bits, but a narrow entry lacks the high ones.
  const entryBytes = Number(/\.level = \{.*?(\d+)\}\}/s.exec(source)?.[1] ?? 8);
  const explained = /\/\* \[(MMU: )?(.+?)\] (.+?)\s+\*\/\n#define \w+ \(1U?L* << (\d+)\)/g;
  const rows = { pte: [] as Bit[], hardwarePte: [] as Bit[] };
  for (const [, hardware, name = '', meaning = '', position] of source.matchAll(explained)) {
    if (Number(position) < entryBytes * 8)
      rows[hardware ? 'hardwarePte' : 'pte'].push([Number(position), name, meaning]);
  }
  for (const bits of Object.values(rows)) bits.sort(([a], [b]) => b - a);
  return rows;
}

function explanations(all: Design[]): string[] {
  const bits = all
    .filter(({ setting }) => setting === 'arch')
    .map((arch) => [arch.name, entryBits(arch)]);
  return [
    `export const ENTRY_BITS = ${json(Object.fromEntries(bits))} as const;`,
    `export const COUNTERS = ${json(members('core/counters.h'))} as const;`,
    `export const MEMCG_FIGURES = ${json(members('core/cgroup/figures.h'))} as const;`,
  ];
}

const namesIn = (path: string): string => json(Object.keys(members(path)));

function messages(): Message[] {
  const text = readText('core/trace/events.def') + readText('core/trace/records.def');
  return [...text.matchAll(/^(EVENT|RECORD)\((\w+), (.*)\)$/gm)].map(
    ([, macro = '', name = '', body = '']) => ({
      macro,
      name,
      fields: [...body.matchAll(/(\w+)\((?:(\w+), )?(\w+)\)/g)].map(
        ([, type = '', enumName, field = '']) => ({ name: camel(field), macro: type, enumName }),
      ),
    }),
  );
}

function typeOf({ macro, enumName }: Field): string {
  return SCALARS[macro] ?? (enumName ? pascal(enumName) : `${pascal(macro)}Record`);
}

function layoutOf({ name, macro, enumName }: Field): string {
  if (enumName) return `{ name: '${name}', values: Object.keys(${enumName.toUpperCase()}) }`;
  if (macro in SCALARS) return `{ name: '${name}', scalar: '${SCALARS[macro]}' }`;
  return `{ name: '${name}', record: '${macro.toLowerCase()}' }`;
}

function messageTypes(all: Message[]): string[] {
  const shape = ({ fields }: Message): string =>
    fields.map((field) => `readonly ${field.name}: ${typeOf(field)};`).join(' ');
  const events = all.filter(({ macro }) => macro === 'EVENT');
  const records = all.filter(({ macro }) => macro === 'RECORD');
  if (events.length > 256) throw new ScriptError("A timeline keeps a step's event in one byte.");
  return [
    ...records.map(
      (record) => `export interface ${pascal(record.name)}Record { ${shape(record)} }`,
    ),
    `export interface Records { ${records.map(({ name }) => `${name}: ${pascal(name)}Record;`).join(' ')} }`,
    `export type TraceEvent =\n${events.map((event) => `  | { readonly kind: '${event.name}'; ${shape(event)} }`).join('\n')};`,
    `export const EVENT_NAMES = ${json(events.map(({ name }) => name))} as const;`,
  ];
}

function messageLayouts(all: Message[]): string {
  const enums = all.flatMap(({ fields }) =>
    fields.flatMap((it) => it.enumName?.toUpperCase() ?? []),
  );
  return `import { ${[...new Set(enums)].join(', ')} } from './abi.ts';\nexport const MESSAGES = [\n${all.map(({ name, fields }) => `  { name: '${name}', fields: [${fields.map(layoutOf).join(', ')}] },`).join('\n')}\n] as const;`;
}

export async function generate(wasmPath: string): Promise<void> {
  const all = messages();
  const declarations = [
    ...enumerations(),
    `export const DESIGNS = ${json(designsBySetting(designs()))} as const;`,
    `export const COUNTER_NAMES = ${namesIn('core/counters.h')} as const;`,
    `export const MEMCG_FIGURE_NAMES = ${namesIn('core/cgroup/figures.h')} as const;`,
    `export const CORE_SETTINGS = ${namesIn('core/settings.h')} as const;`,
    `export const COST_NAMES = ${json(costNames())} as const;`,
    `export const COST_FUNCTIONS = ${json(costFunctions())} as const;`,
    ...messageTypes(all),
  ];
  writeFile('wasm/generated/abi.ts', `${HEADER}${declarations.join('\n')}\n`);
  // These two stand apart, since the first lesson is held to a size, and its page needs neither.
  writeFile('wasm/generated/explained.ts', `${HEADER}${explanations(designs()).join('\n')}\n`);
  writeFile('wasm/generated/layouts.ts', `${HEADER}${messageLayouts(all)}\n`);
  // As text inside the script, the module needs no request, no MIME type and no server.
  // It is packed first, since a server's compression does a third worse on base64,
  // and with Zstandard, which makes it an eighth smaller than gzip does.
  await init();
  const base64 = Buffer.from(compress(readFileSync(wasmPath), 19)).toString('base64');
  writeFile('wasm/generated/module.ts', `${HEADER}export const MODULE: string = '${base64}';\n`);
}
