// From a picture to a scene. Rows stand in a fixed order with empty lanes between them for the
// arrows, and each row fills from the left in order of age, so a newcomer displaces nothing:
//
//     TLB  /  processes > VMAs > entries  /  frames  /  anon_vmas > the VMAs that they list
import type { View } from '../../lib/lesson/index.ts';
import { count } from '../../lib/text/index.ts';
import {
  type Gap,
  isGap,
  type Picture,
  type ProcessPicture,
  type VmaPicture,
} from '../engine/picture.ts';
import { GLOSSARY } from '../narration/glossary.ts';
import { marksOn, userOf } from '../views/owners.ts';
import { vmaRights } from './describe.ts';
import { CHAIN_PITCH, HEIGHT, type Metrics, textWidth } from './metrics.ts';
import { edgesOf } from './routes.ts';
import { cardHeight, type Rows, rowsOf } from './rows.ts';
import { type Content, captionNode, keys, type Node, noteNode, type Scene } from './scene.ts';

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
  readonly #picture: Picture;
  readonly #views: readonly View[];
  readonly #metrics: Metrics;

  constructor(picture: Picture, views: readonly View[], metrics: Metrics) {
    this.#picture = picture;
    this.#views = views;
    this.#metrics = metrics;
    this.rows = rowsOf(views, metrics);
  }

  /** Each row's method returns where the row ends. */
  processes(): number {
    const { gutter, processGap } = this.#metrics;
    const { process: top, processEnd } = this.rows;
    let x = gutter;
    for (const item of this.#picture.processes) {
      x = isGap(item)
        ? this.#more('more:processes', item, 'processes', x, top, processEnd)
        : this.#process(item, x);
      x += processGap;
    }
    return x - processGap;
  }

  frames(): number {
    const { gutter, padding, pitch, gap } = this.#metrics;
    let x = gutter + 2 * padding;
    for (const frame of this.#picture.frames) {
      this.#add(
        keys.frame(frame.pfn),
        { kind: 'frame', frame, marks: marksOn(frame, this.#picture) },
        x,
        this.rows.frame,
        pitch - gap,
        HEIGHT.frame,
      );
      x += pitch;
    }
    return x - gap + 2 * padding;
  }

  anonVmas(): number {
    const { gutter, cardWidth, processGap } = this.#metrics;
    const { card: y } = this.rows;
    let x = gutter;
    for (const anonVma of this.#picture.anonVmas) {
      const { id, listed } = anonVma;
      this.#add(
        keys.anonVma(id),
        { kind: 'anon_vma', anonVma },
        x,
        y,
        cardWidth,
        cardHeight(listed.length),
      );
      for (const [index, link] of listed.entries()) {
        const top = y + cardHeight(index) - 4;
        this.#add(
          keys.link(id, link.id),
          { kind: 'link', link, own: link.anonVma === id },
          x + 7,
          top,
          cardWidth - 14,
          HEIGHT.link,
        );
      }
      x += cardWidth + processGap;
    }
    const hidden = this.#picture.hiddenAnonVmas;
    return hidden > 0
      ? this.#more('more:anon_vmas', { hidden }, 'anon_vmas', x, y, y + cardHeight(1))
      : x - processGap;
  }

  /** Takes the width that the other rows need, and collapses to fit it. */
  tlb(right: number): void {
    const { gutter, padding, chipWidth, gap, pitch } = this.#metrics;
    const { tlb, event } = this.#picture;
    const y = HEIGHT.margin;
    this.#add(
      'band:tlb',
      { kind: 'band', note: tlb.length > 0 ? '' : 'empty', from: 0 },
      gutter,
      y,
      right - gutter,
      HEIGHT.tlb,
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
        keys.tlb(pid, entry.address),
        { kind: 'tlb', entry, pid },
        x,
        y + 8,
        chipWidth,
        HEIGHT.tlb - 16,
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
    const { counters, processes } = this.#picture;
    const note = `${count(counters.nr_free_pages, 'frame')} free`;
    if (processes.length === 0) {
      const empty = { kind: 'band', note: 'no processes', from: 0 } as const;
      this.#add(
        'band:processes',
        empty,
        gutter,
        rows.process,
        right - gutter,
        rows.processEnd - rows.process,
      );
    }
    this.#add(
      'band:ram',
      { kind: 'band', note, from: framesEnd - gutter - 4 * this.#metrics.padding },
      gutter,
      rows.ram,
      right - gutter,
      rows.ramEnd - rows.ram,
    );
    const caption = (long: string, short: string, tip: string, y: number, height: number): void => {
      if (short || !compact)
        this.nodes.push(captionNode(long.split('|'), short, tip, y, height, this.#metrics));
    };
    if (compact)
      this.#add('key', { kind: 'key' }, gutter, rows.end - HEIGHT.key, MIN_WIDTH, HEIGHT.key);
    if (this.#views.includes('tlb')) caption('TLB', 'TLB', GLOSSARY.TLB, HEIGHT.margin, HEIGHT.tlb);
    caption('Processes', '', CAPTION_TIPS.process, rows.process, HEIGHT.processHeader);
    caption('VMAs', 'VMAs', GLOSSARY.VMA, rows.vma, HEIGHT.vmaHeader);
    caption('Page-table|entries', 'Entries', GLOSSARY.PTE, rows.entry, HEIGHT.entry);
    caption('Frames|of RAM', 'Frames', CAPTION_TIPS.frame, rows.frame, HEIGHT.frame);
    if (this.#views.includes('anon_vmas'))
      caption('anon_vmas', 'anon_vmas', GLOSSARY.anon_vma, rows.card, cardHeight(2));
  }

  #add(key: string, content: Content, x: number, y: number, width: number, height: number): number {
    this.nodes.push({ ...content, key, x, y, width, height });
    return x + width;
  }

  #more(
    key: string,
    { hidden, pin }: Partial<Gap> & { hidden: number },
    noun: string,
    x: number,
    top: number,
    bottom: number,
  ): number {
    const { pitch, gap } = this.#metrics;
    return this.#add(key, { kind: 'more', hidden, noun, pin }, x, top, pitch - gap, bottom - top);
  }

  #process(process: ProcessPicture, left: number): number {
    const { padding, gap, pitch } = this.#metrics;
    const { process: top, vma, entry, processEnd } = this.rows;
    let x = left + padding;
    const { stray, pid } = process;
    const placeStray = (): void => {
      if (!stray) return;
      const content = { kind: 'stray', name: stray.name, pid } as const;
      x =
        this.#add(keys.page(pid, stray.address), content, x, entry, pitch - gap, HEIGHT.entry) +
        gap +
        2;
    };
    const strayIndex = process.areas.findIndex(
      (it) => stray && !isGap(it) && it.start > stray.address,
    );
    for (const [index, item] of process.areas.entries()) {
      if (index === strayIndex) placeStray();
      x = isGap(item)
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
    if (this.#views.includes('owners')) {
      const box = { x: left, y: top - HEIGHT.user, width, height: HEIGHT.user - 2 };
      this.nodes.push(noteNode(`user:${pid}`, userOf(process), box));
    }
    return this.#add(
      keys.process(process.pid),
      { kind: 'process', process },
      left,
      top,
      width,
      processEnd - top,
    );
  }

  #vma(process: ProcessPicture, vma: VmaPicture, left: number): number {
    const { padding, pitch, gap } = this.#metrics;
    const { vma: top, entry, processEnd } = this.rows;
    let x = left + padding;
    for (const [index, item] of vma.pages.entries()) {
      if (isGap(item))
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
          keys.page(process.pid, item.address),
          { kind: 'page', page },
          x,
          entry,
          pitch - gap,
          HEIGHT.entry,
        );
      }
      x += pitch;
    }
    const showChain = this.#views.includes('anon_vmas');
    const links = showChain && vma.chain.length <= MAX_CHAIN ? vma.chain.length : 0;
    const width = Math.max(
      x - gap + padding - left,
      Math.min(150, textWidth(`${vma.name} ${vmaRights(vma)}`, 13) + 18) +
        (links > 0 ? links * CHAIN_PITCH + 7 : 0),
    );
    const content = { kind: 'vma', vma, showChain } as const;
    return this.#add(keys.vma(vma.id), content, left, top, width, processEnd - padding - top);
  }
}

export function layOut(
  picture: Picture,
  metrics: Metrics,
  minWidth: number,
  views: readonly View[],
): Scene {
  const layout = new Layout(picture, views, metrics);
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
  return {
    nodes: layout.nodes,
    edges: edgesOf(layout.nodes, layout.rows),
    width: right + HEIGHT.margin,
    height: layout.rows.end,
  };
}
