// From a picture to a scene. Rows stand in a fixed order with empty lanes between them for the
// arrows, and each row fills from the left in order of age, so a newcomer displaces nothing:
//
//     TLB  /  processes > VMAs > entries  /  frames  /  anon_vmas > the VMAs that they list

import { count, hex } from '../../../lib/text/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { keys } from '../../stage/keys.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Node, Scene } from '../../stage/scene.ts';
import { bandNode, captionNode, moreNode } from '../../stage/shapes.tsx';
import { textWidth } from '../../stage/text.ts';
import {
  isOmitted,
  type Omitted,
  type ShownProcess,
  type ShownVma,
  shown,
} from '../common/processes.ts';
import { vmaRights } from '../common/words.ts';
import { anonVmaNode, linkNode } from './anon-vma-shapes.tsx';
import type { MemoryStep } from './capture.ts';
import { layOutFiles } from './files.ts';
import { frameNode } from './frame-shape.tsx';
import { linkKey, tlbKey } from './keys.ts';
import { edgesOf } from './routes.ts';
import { CHAIN_PITCH, cardHeight, HEIGHT, type Rows, rowsOf } from './rows.ts';
import { keyNode, pageNode, processNode, strayNode, tlbNode, vmaNode } from './shapes.tsx';

const MIN_WIDTH = 300;
/** A VMA widens to show a chain of up to this many links. */
const MAX_CHAIN = 6;
const CAPTION_TIPS = {
  process:
    'A running program. Each has its own addresses, and its own page tables to give them meaning.',
  frame:
    'A frame is 4 KiB of RAM, and holds one page. Frames not drawn are unused, or hold other things.',
};

class Layout {
  readonly nodes: Node[] = [];
  readonly rows: Rows;
  readonly #snapshot: MemoryStep;
  readonly #metrics: Metrics;

  constructor(snapshot: MemoryStep, metrics: Metrics) {
    this.#snapshot = snapshot;
    this.#metrics = metrics;
    this.rows = rowsOf(snapshot.views, metrics);
  }

  /** Each row's method returns where the row ends. */
  processes(): number {
    const { gutter, processGap } = this.#metrics;
    const { process: top, processEnd } = this.rows;
    let x = gutter;
    for (const item of this.#snapshot.processes) {
      x = isOmitted(item)
        ? this.#more('more:processes', item, 'processes', x, top, processEnd)
        : this.#process(item, x);
      x += processGap;
    }
    return x - processGap;
  }

  frames(): number {
    const { gutter, padding, pitch, gap } = this.#metrics;
    let x = gutter + 2 * padding;
    for (const frame of this.#snapshot.frames) {
      this.#add(
        frameNode({
          key: keys.frame(frame.pfn),
          frame,
          step: this.#snapshot,
          x,
          y: this.rows.frame,
          width: pitch - gap,
          height: HEIGHT.frame,
        }),
      );
      x += pitch;
    }
    return x - gap + 2 * padding;
  }

  anonVmas(): number {
    const { gutter, cardWidth, processGap } = this.#metrics;
    const { card: y } = this.rows;
    let x = gutter;
    for (const anonVma of this.#snapshot.anonVmas) {
      const { id, listed } = anonVma;
      this.#add(
        anonVmaNode({
          key: keys.anonVma(id),
          anonVma,
          step: this.#snapshot,
          compact: this.#metrics.compact,
          x,
          y,
          width: cardWidth,
          height: cardHeight(listed.length),
        }),
      );
      for (const [index, link] of listed.entries()) {
        const top = y + cardHeight(index) - 4;
        this.#add(
          linkNode({
            key: linkKey(id, link.id),
            link,
            own: link.anonVma === id,
            step: this.#snapshot,
            x: x + 7,
            y: top,
            width: cardWidth - 14,
            height: HEIGHT.link,
          }),
        );
      }
      x += cardWidth + processGap;
    }
    const hidden = this.#snapshot.hiddenAnonVmas;
    return hidden > 0
      ? this.#more('more:anon_vmas', { hidden }, 'anon_vmas', x, y, y + cardHeight(1))
      : x - processGap;
  }

  /** Takes the width that the other rows need, and collapses to fit it. */
  tlb(right: number): void {
    const { gutter, padding, chipWidth, gap, pitch } = this.#metrics;
    const { tlb, event } = this.#snapshot;
    const y = HEIGHT.margin;
    this.#add(
      bandNode({
        key: 'band:tlb',
        note: tlb.length > 0 ? '' : 'empty',
        from: 0,
        x: gutter,
        y,
        width: right - gutter,
        height: HEIGHT.tlb,
      }),
    );
    const space = right - gutter - 2 * padding + gap;
    const room = Math.floor(
      (tlb.length * (chipWidth + gap) > space ? space - pitch : space) / (chipWidth + gap),
    );
    const wanted = tlb.findIndex(
      ({ pid, address }) =>
        'address' in event && pid === event.task.pid && address === event.address,
    );
    const first = Math.max(0, wanted + 1 - room);
    let x = gutter + padding;
    for (const entry of tlb.slice(first, first + room)) {
      const { pid } = entry;
      this.#add(
        tlbNode({
          key: tlbKey(pid, entry.address),
          entry,
          pid,
          step: this.#snapshot,
          x,
          y: y + 8,
          width: chipWidth,
          height: HEIGHT.tlb - 16,
        }),
      );
      x += chipWidth + gap;
    }
    if (tlb.length > room)
      this.#more(
        'more:tlb',
        { hidden: tlb.length - room },
        'translations',
        x,
        y + 5,
        y + HEIGHT.tlb - 5,
      );
  }

  backdrop(right: number, framesEnd: number): void {
    const { gutter, compact } = this.#metrics;
    const { rows } = this;
    const { counters, processes } = this.#snapshot;
    const note = `${count(counters.nr_free_pages, 'frame')} free`;
    if (processes.length === 0) {
      this.#add(
        bandNode({
          key: 'band:processes',
          note: 'no processes',
          from: 0,
          x: gutter,
          y: rows.process,
          width: right - gutter,
          height: rows.processEnd - rows.process,
        }),
      );
    }
    this.#add(
      bandNode({
        key: 'band:ram',
        note,
        from: framesEnd - gutter - 4 * this.#metrics.padding,
        x: gutter,
        y: rows.ram,
        width: right - gutter,
        height: rows.ramEnd - rows.ram,
      }),
    );
    const caption = (long: string, short: string, tip: string, y: number, height: number): void => {
      if (short || !compact)
        this.nodes.push(captionNode(long.split('|'), short, tip, y, height, this.#metrics));
    };
    if (compact && this.#snapshot.disk.length === 0)
      this.#add(
        keyNode({
          key: 'key',
          x: gutter,
          y: rows.end - HEIGHT.key,
          width: MIN_WIDTH,
          height: HEIGHT.key,
        }),
      );
    if (this.#snapshot.views.includes('tlb'))
      caption('TLB', 'TLB', GLOSSARY.TLB, HEIGHT.margin, HEIGHT.tlb);
    caption('Processes', '', CAPTION_TIPS.process, rows.process, HEIGHT.processHeader);
    caption('VMAs', 'VMAs', GLOSSARY.VMA, rows.vma, HEIGHT.vmaHeader);
    caption('PTEs', 'PTEs', GLOSSARY.PTE, rows.entry, HEIGHT.entry);
    caption('Frames|of RAM', 'Frames', CAPTION_TIPS.frame, rows.frame, HEIGHT.frame);
    if (this.#snapshot.views.includes('anon_vmas'))
      caption('anon_vmas', 'anon_vmas', GLOSSARY.anon_vma, rows.card, cardHeight(2));
  }

  /** Returns where the shape ends. */
  #add(node: Node): number {
    this.nodes.push(node);
    return node.x + node.width;
  }

  #more(
    key: string,
    { hidden, pin }: Partial<Omitted> & { hidden: number },
    noun: string,
    x: number,
    top: number,
    bottom: number,
  ): number {
    const { pitch, gap } = this.#metrics;
    return this.#add(
      moreNode({
        key,
        hidden,
        noun,
        leadsTo: pin,
        x,
        y: top,
        width: pitch - gap,
        height: bottom - top,
      }),
    );
  }

  #process(process: ShownProcess, left: number): number {
    const { padding, gap, pitch } = this.#metrics;
    const { process: top, vma, entry, processEnd } = this.rows;
    let x = left + padding;
    const { stray, pid } = process;
    const placeStray = (): void => {
      if (!stray) return;
      x =
        this.#add(
          strayNode({
            key: keys.page(pid, stray.address),
            name: stray.name,
            pid,
            x,
            y: entry,
            width: pitch - gap,
            height: HEIGHT.entry,
          }),
        ) +
        gap +
        2;
    };
    const strayIndex = process.areas.findIndex(
      (it) => stray && !isOmitted(it) && it.start > stray.address,
    );
    for (const [index, item] of process.areas.entries()) {
      if (index === strayIndex) placeStray();
      x = isOmitted(item)
        ? this.#more(
            `more:vmas:${process.pid}:${index > 0}`,
            item,
            'VMAs',
            x,
            vma,
            processEnd - padding,
          )
        : this.#vma(process, item, x);
      x += gap + 2;
    }
    if (strayIndex < 0) placeStray();
    const width = Math.max(
      x - gap - 2 + padding - left,
      Math.min(150, textWidth(process.name, 16) + 44),
      110,
    );
    return this.#add(
      processNode({
        key: keys.process(process.pid),
        process,
        step: this.#snapshot,
        x: left,
        y: top,
        width,
        height: processEnd - top,
      }),
    );
  }

  /** A narrow VMA leaves out its address, unless there is room to spare. */
  #roomForAddress({ file, start }: ShownVma): number {
    if (file)
      return this.#metrics.compact ? 0 : Math.min(130, textWidth(`private: ${file}`, 10.5) + 10);
    const few = shown(this.#snapshot.processes).flatMap(({ areas }) => areas).length <= 2;
    return few && start < 2n ** 32n ? textWidth(hex(start), 10.5) + 7 : 0;
  }

  #vma(process: ShownProcess, vma: ShownVma, left: number): number {
    const { padding, pitch, gap } = this.#metrics;
    const { vma: top, entry, processEnd } = this.rows;
    let x = left + padding;
    for (const [index, item] of vma.pages.entries()) {
      if (isOmitted(item))
        this.#more(
          `more:pages:${vma.id}:${index > 0}`,
          item,
          'pages',
          x,
          entry,
          entry + HEIGHT.entry,
        );
      else {
        const page = { ...item, process, vma };
        this.#add(
          pageNode({
            key: keys.page(process.pid, item.address),
            page,
            step: this.#snapshot,
            compact: this.#metrics.compact,
            x,
            y: entry,
            width: pitch - gap,
            height: HEIGHT.entry,
          }),
        );
      }
      x += pitch;
    }
    const showChain = this.#snapshot.views.includes('anon_vmas');
    const links = showChain && vma.chain.length <= MAX_CHAIN ? vma.chain.length : 0;
    const width = Math.max(
      x - gap + padding - left,
      Math.min(150, textWidth(`${vma.name} ${vmaRights(vma)}`, 13) + 18) +
        (showChain ? 0 : this.#roomForAddress(vma)) +
        (links > 0 ? links * CHAIN_PITCH + 7 : 0),
    );
    return this.#add(
      vmaNode({
        key: keys.vma(vma.id),
        vma,
        step: this.#snapshot,
        x: left,
        y: top,
        width,
        height: processEnd - padding - top,
      }),
    );
  }
}

export function layOut(snapshot: MemoryStep, metrics: Metrics, minWidth: number): Scene {
  const { views } = snapshot;
  const layout = new Layout(snapshot, metrics);
  const framesEnd = layout.frames();
  const right = Math.max(
    metrics.gutter + MIN_WIDTH,
    minWidth - HEIGHT.margin,
    layout.processes(),
    framesEnd,
    views.includes('anon_vmas') ? layout.anonVmas() : 0,
  );
  if (views.includes('tlb')) layout.tlb(right);
  layout.backdrop(right, framesEnd);
  const scene = {
    nodes: layout.nodes,
    edges: edgesOf(snapshot, layout.nodes, layout.rows),
    width: right + HEIGHT.margin,
    height: layout.rows.end,
  };
  if (snapshot.disk.length === 0) return scene;
  const tied = !views.includes('anon_vmas');
  return layOutFiles(snapshot, scene, metrics, tied ? layout.rows.ramEnd : scene.height, tied);
}
