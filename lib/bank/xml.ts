// Building an XML file.
import { strToU8 } from 'fflate';
import { toXml } from 'xast-util-to-xml';
import { x as build } from 'xastscript';

export type Element = ReturnType<typeof build>;
type Child = Element | string | undefined | readonly Child[];
type Attributes = Readonly<Record<string, string>>;

const isAttributes = (it: Attributes | Child): it is Attributes =>
  typeof it === 'object' && !Array.isArray(it) && !('children' in it);

/** Left to itself, xastscript takes a first child that is an element for the attributes. */
export function x(name: string, first?: Attributes | Child, ...rest: Child[]): Element {
  const [attributes, children] = isAttributes(first) ? [first, rest] : [{}, [first, ...rest]];
  return build(name, attributes, children as Element[]);
}

export function xmlFile(root: Element): Uint8Array {
  // XML forbids both of these, and toXml lets them through.
  const text = toXml(root)
    .replaceAll(']]>', ']]&gt;')
    .replace(/[\p{Noncharacter_Code_Point}\p{Cs}]/gu, '\uFFFD');
  return strToU8(`<?xml version="1.0" encoding="UTF-8"?>\n${text}\n`);
}
