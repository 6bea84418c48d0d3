// Processes, VMAs, PTEs and the TLB's entries.

import type { JSX } from 'react';
import { hex, letter } from '../../../lib/text/index.ts';
import { VM_FLAG } from '../../../wasm/index.ts';
import { rightsInWords } from '../../narration/calls.ts';
import { described } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import { Body, Label, Line } from '../../stage/parts.tsx';
import { type ShapeProps, shape } from '../../stage/scene.ts';
import { fitText, textWidth } from '../../stage/text.ts';
import type { Size } from '../../ui/useSize.ts';
import { pageFacts, processFacts, vmaFacts } from '../common/facts.ts';
import {
  frameOf,
  type PlacedPage,
  type ShownProcess,
  type ShownVma,
  shown,
} from '../common/processes.ts';
import { describeEntry, permissionOf, vmaRights } from '../common/words.ts';
import type { MemoryCapture, MemoryStep } from './capture.ts';
import { doingOf, withFrame, withVma } from './emphasis.ts';
import { tlbFacts } from './facts.ts';
import { CHAIN_PITCH, HEIGHT } from './rows.ts';

/** A shape is given the whole step, for what goes with it. */
export type In<Content> = ShapeProps<Content & { readonly step: MemoryStep }>;

/** What the compact abbreviations stand for. */
function Key(): JSX.Element {
  return (
    <text y={8} fontSize={11} className="faint">
      rw: writable · r-: read-only · #: frame
    </text>
  );
}

function Process({ node }: In<{ process: ShownProcess }>): JSX.Element {
  const activity = doingOf(node.step);
  const { name } = node.process;
  const y = HEIGHT.processHeader / 2 + 1;
  const tagWidth = textWidth(activity?.text ?? '', 12) + 18;
  const tagged =
    activity?.pid === node.process.pid &&
    Math.min(80, textWidth(name, 17)) + tagWidth + 24 <= node.width;
  return (
    <>
      <Body node={node} radius={12} />
      <Label
        x={12}
        y={y}
        size={16}
        width={(node.width - 24 - (tagged ? tagWidth : 0)) * 0.92}
        anchor="start"
        className="title"
      >
        {name}
      </Label>
      {tagged && (
        <g
          className={activity.alarm ? 'tag alarm' : 'tag'}
          transform={`translate(${node.width - tagWidth - 8},${y})`}
        >
          <rect y={-10} width={tagWidth} height={20} rx={10} />
          <Label x={tagWidth / 2} y={0} size={12} width={tagWidth}>
            {activity.text}
          </Label>
        </g>
      )}
      {node.process.vmas === 0 && !node.process.stray && (
        <Line node={node} y={node.height / 2 + 10} size={12} className="faint" says={['no VMAs']} />
      )}
    </>
  );
}

function Chain({
  ids,
  own,
  right,
}: {
  ids: readonly number[];
  own: number;
  right: number;
}): JSX.Element[] {
  return ids.map((id, index) => (
    <g
      key={id}
      className={id === own ? 'chain own' : 'chain'}
      transform={`translate(${right - 10 - (ids.length - 1 - index) * CHAIN_PITCH},14)`}
    >
      <circle r={9} />
      <Label x={0} y={0} size={id > 26 ? 8 : 11} width={18}>
        {letter(id)}
      </Label>
    </g>
  ));
}

function Vma({ node }: In<{ vma: ShownVma }>): JSX.Element {
  const { vma, width, step } = node;
  const showChain = step.views.includes('anon_vmas');
  const rights = vmaRights(vma);
  const name = fitText(vma.name, width - 18 - textWidth(` ${rights}`, 13), 13);
  const spare = width - 24 - textWidth(`${name} ${rights}`, 13);
  const address = vma.file
    ? `${vma.flags & VM_FLAG.shared ? 'shared' : 'private'}: ${vma.file}`
    : hex(vma.start);
  return (
    <>
      <Body node={node} radius={6} />
      <text x={9} y={19} fontSize={13} className="mono">
        <tspan className="strong">{name}</tspan> <tspan className="faint">{rights}</tspan>
      </text>
      {showChain && vma.chain.length * CHAIN_PITCH <= spare && (
        <Chain ids={vma.chain.toReversed()} own={vma.anonVma} right={width - 5} />
      )}
      {!showChain && textWidth(address, 10.5) <= spare && (
        <Label x={width - 8} y={14.5} size={10.5} width={spare} anchor="end" className="mono faint">
          {address}
        </Label>
      )}
    </>
  );
}

function PageName({ node, name }: { node: Size; name: string }): JSX.Element {
  const index = name.slice(name.lastIndexOf('['));
  // A page that has no name goes by its address.
  const shorter = name.endsWith(']')
    ? [index, index.slice(1, -1), `…${index.slice(-5, -1)}`]
    : [`…${name.slice(-4)}`];
  return (
    <Line node={node} y={-12} size={11} className="mono page-name" says={[name, ...shorter]} />
  );
}

function Stray({ node }: ShapeProps<{ name: string }>): JSX.Element {
  return (
    <g className="empty">
      <PageName node={node} name={node.name} />
      <Body node={node} radius={7} />
      <Line node={node} y={15} size={11} className="faint" says={['in no']} />
      <Line node={node} y={29} size={11} className="faint" says={['VMA']} />
    </g>
  );
}

const SHORT_RIGHTS = { writable: 'rw', 'read-only': 'r-', 'not writable': 'r-', 'no access': '--' };

function Page({ node }: In<{ page: PlacedPage; compact: boolean }>): JSX.Element {
  const { compact } = node;
  const { entry, name, vma } = node.page;
  const right = entry && permissionOf(entry, vma);
  return (
    <g className={entry?.present ? (entry.writable ? 'solid' : 'pale') : 'empty'}>
      <PageName node={node} name={name} />
      <Body node={node} radius={7} />
      {entry?.present && right && (
        <>
          <Line
            node={node}
            y={14}
            size={compact ? 15 : 11.5}
            className={compact ? 'mono strong' : 'strong'}
            says={[right, SHORT_RIGHTS[right]]}
          />
          <Line
            node={node}
            y={31}
            size={11}
            says={[`frame ${entry.pfn}`, `→ ${entry.pfn}`, String(entry.pfn)]}
          />
        </>
      )}
      {entry?.present === false && (
        <>
          <Line
            node={node}
            y={14}
            size={11.5}
            className="strong"
            says={entry.remapped ? ['file page', 'page'] : ['in swap', 'swap']}
          />
          <Line
            node={node}
            y={31}
            size={11}
            says={
              entry.remapped
                ? [String(entry.filePage)]
                : [`slot ${entry.swapSlot}`, String(entry.swapSlot)]
            }
          />
        </>
      )}
      {!entry && (
        <Line node={node} y={node.height / 2} size={11} className="faint" says={['empty']} />
      )}
    </g>
  );
}

function TlbEntry({ node }: In<{ entry: MemoryCapture['tlb'][number] }>): JSX.Element {
  const { name, pfn, writable, asid } = node.entry;
  const target = `→ ${pfn} ${writable ? 'rw' : 'r-'}`;
  const tag = asid ? `ASID ${asid}: ` : '';
  const index = name.slice(name.lastIndexOf('['));
  return (
    <g className={writable ? 'solid' : 'pale'}>
      <Body node={node} radius={14} />
      <Line
        node={node}
        y={node.height / 2}
        size={11}
        className="mono"
        says={[
          `${tag}${name} ${target}`,
          `${tag}${index} ${target}`,
          `${tag}${index}→${pfn}`,
          `${index} ${target}`,
        ]}
      />
    </g>
  );
}

export const keyNode = shape('key', 'content', Key);
export const strayNode = shape('stray', 'content', Stray);

export const processNode = shape('process', 'outer', Process, ({ process, step }) => ({
  spoken: `Process ${process.name}`,
  pid: process.pid,
  radius: 14,
  scenery: true,
  pin: { pid: process.pid },
  subject: { process: process.name },
  facts: () => processFacts(process),
  related: () => shown(process.areas).flatMap(({ id }) => withVma(id, step)),
}));

export const vmaNode = shape('vma', 'inner', Vma, ({ vma, step }) => ({
  ...described(`VMA ${vma.name}: its process may ${rightsInWords(vma.flags)} it`),
  pid: vma.pid,
  facts: () => vmaFacts(vma),
  related: () => withVma(vma.id, step),
}));

export const pageNode = shape('page', 'content', Page, ({ page, step }) => ({
  ...described(
    `${page.process.name}'s PTE for ${page.name}: ${describeEntry(page.entry, page.vma)}`,
  ),
  pid: page.process.pid,
  pin: { pid: page.process.pid, address: page.address },
  subject: { process: page.process.name, page: page.name },
  facts: () => pageFacts(page, step.pageWalk),
  related: () => [keys.vma(page.vma.id), ...withFrame(frameOf(page) ?? -1, step)],
}));

export const tlbNode = shape('tlb', 'content', TlbEntry, ({ entry, step }) => ({
  ...described(
    `TLB: ${entry.name} is in frame ${entry.pfn}${entry.asid ? `, for ASID ${entry.asid}` : ''}`,
  ),
  pid: entry.pid,
  radius: 15,
  facts: () => tlbFacts(entry),
  related: () => withFrame(entry.pfn, step),
}));
