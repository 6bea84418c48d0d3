// What the inspector says of anon_vmas, their links and the TLB.

import { count, letter } from '../../../lib/text/index.ts';
import type { Facts } from '../../stage/scene.ts';
import type { MemoryCapture, ShownAnonVma, ShownLink } from './capture.ts';

export function anonVmaFacts({ id, parent, links, activeVmas }: ShownAnonVma): Facts {
  return {
    title: `anon_vma ${letter(id)}`,
    rows: [
      ['Lists', count(links, 'VMA')],
      [
        'Owned by',
        activeVmas > 0
          ? `${count(activeVmas, 'VMA')}, whose new pages point here`
          : 'no VMA any more',
      ],
      ['Parent', parent ? letter(parent) : 'none: it is the root of its family'],
    ],
  };
}

export function linkFacts({ process, name }: ShownLink, own: boolean): Facts {
  const why = own
    ? 'its new pages point at this anon_vma'
    : "it inherited this anon_vma's pages at a fork";
  return {
    title: 'A link (struct anon_vma_chain)',
    rows: [
      ['VMA', `${process}'s ${name}`],
      ['Why', why],
    ],
  };
}

export function tlbFacts({ name, pfn, writable }: MemoryCapture['tlb'][number]): Facts {
  return {
    title: `The TLB's translation of ${name}`,
    rows: [
      ['Leads to', `frame ${pfn}`],
      ['A write', writable ? 'can go ahead at once' : 'must ask the page tables first'],
    ],
  };
}
