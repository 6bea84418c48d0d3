// A step as a picture file. Styles become plain attributes, since slide programs read little CSS.
import { fontRules } from '../ui/fonts.ts';
import type { Size } from '../ui/useSize.ts';

const SVG = 'http://www.w3.org/2000/svg';
const COLOURS = ['fill', 'stroke'];
const STYLES = [
  'stroke-width',
  'stroke-dasharray',
  'stroke-linecap',
  'stroke-linejoin',
  'stroke-dashoffset',
  'opacity',
  'paint-order',
  'text-anchor',
  'dominant-baseline',
  'text-decoration',
  'font-style',
  'font-size',
  'font-family',
  'font-weight',
];
const KEPT = /^(x|y|x1|x2|y1|y2|dx|dy|cx|cy|r|rx|ry|d|points|width|height|transform)$/;
const CAPTION = { size: 15, leading: 21, margin: 16 };
const PNG_WIDTH = 1920;

const canvasContext = (): CanvasRenderingContext2D =>
  document
    .createElement('canvas')
    .getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;

interface Paint {
  readonly hex: string;
  readonly alpha: number;
}

/** Mixed colours compute to notations that only browsers know, so the canvas is asked. */
function colourConverter(): (colour: string) => Paint {
  const context = canvasContext();
  return (colour) => {
    context.clearRect(0, 0, 1, 1);
    context.fillStyle = colour === 'none' ? 'transparent' : colour;
    context.fillRect(0, 0, 1, 1);
    const channels = [...context.getImageData(0, 0, 1, 1).data];
    const alpha = (channels.pop() ?? 0) / 255;
    const hex = `#${channels.map((it) => it.toString(16).padStart(2, '0')).join('')}`;
    return { hex: alpha === 0 ? 'none' : hex, alpha };
  };
}

export function element(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

function flatten(node: Node, paintOf: (colour: string) => Paint): Node {
  if (!(node instanceof SVGElement)) return node.cloneNode();
  const style = getComputedStyle(node);
  const attributes = [
    ...[...node.attributes]
      .filter(({ name }) => KEPT.test(name))
      .map(({ name, value }) => [name, value]),
    ...COLOURS.flatMap((name) => {
      const { hex, alpha } = paintOf(style.getPropertyValue(name));
      const opacity = alpha * Number(style.getPropertyValue(`${name}-opacity`));
      return [
        [name, hex],
        [`${name}-opacity`, Number(opacity.toFixed(3))],
      ];
    }),
    ...(style.display === 'none' || node.matches('.fleeting') ? [['display', 'none']] : []),
    ...STYLES.map((name) => [
      name,
      style
        .getPropertyValue(name === 'text-decoration' ? `${name}-line` : name)
        .replace(/(?<=\d)px/g, ''),
    ]),
  ];
  return element(
    node.tagName,
    Object.fromEntries(attributes),
    ...[...node.childNodes].map((it) => flatten(it, paintOf)),
  );
}

function wrap(sentence: string, width: number, font: string): string[] {
  const context = canvasContext();
  context.font = `${CAPTION.size}px ${font}`;
  const lines: string[] = [];
  for (const word of sentence.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    // With a tenth to spare, for a computer with other fonts.
    if (lines.length > 0 && context.measureText(longer).width <= width * 0.9)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Pictures one above another, under a title. */
export interface Column {
  readonly title: string;
  readonly parts: readonly (SVGSVGElement | HTMLCanvasElement)[];
}

interface Still extends Size {
  readonly nodes: readonly Node[];
}

type Write = (text: string, x: number, y: number, weight?: number) => SVGElement;

/** A canvas comes with the key that stands in the same section. */
function canvasStill(
  canvas: HTMLCanvasElement,
  write: Write,
  paintOf: (colour: string) => Paint,
): Still {
  const { clientWidth: width, clientHeight: height } = canvas;
  const items = [
    ...(canvas.closest('section')?.querySelectorAll('li:not([hidden]) > .swatch') ?? []),
  ];
  const key = items.flatMap((swatch, row) => {
    const y = height + 8 + row * CAPTION.leading;
    const fill = paintOf(getComputedStyle(swatch).backgroundColor).hex;
    const words = swatch.parentElement?.textContent.slice(swatch.textContent.length) ?? '';
    return [
      element('rect', { x: CAPTION.margin, y, width: 15, height: 15, fill, stroke: '#888' }),
      write(words, 40, y + 13),
    ];
  });
  const image = element('image', { href: canvas.toDataURL(), width, height });
  return { width, height: height + 8 + items.length * CAPTION.leading, nodes: [image, ...key] };
}

function stageStill(stage: SVGSVGElement, paintOf: (colour: string) => Paint): Still {
  for (const transition of stage.getAnimations({ subtree: true })) transition.finish();
  const { width, height } = stage.viewBox.baseVal;
  return { width, height, nodes: [...stage.children].map((child) => flatten(child, paintOf)) };
}

/** Puts some stills in a row, or in a column. */
function lineUp(stills: readonly Still[], way: 'width' | 'height'): Still {
  const size = { width: 0, height: 0 };
  const across = way === 'width' ? 'height' : 'width';
  const nodes = stills.map((still) => {
    const place = way === 'width' ? `${size.width},0` : `0,${size.height}`;
    size[way] += still[way];
    size[across] = Math.max(size[across], still[across]);
    return element('g', { transform: `translate(${place})` }, ...still.nodes);
  });
  return { ...size, nodes };
}

/** The pictures as they stand, side by side, with the sentence below. */
export function stillSvg(columns: readonly Column[], sentence: string): string {
  const paintOf = colourConverter();
  const { color, fontFamily, backgroundColor } = getComputedStyle(
    columns[0]?.parts[0]?.closest('.mmscope') ?? document.body,
  );
  const font = { fill: paintOf(color).hex, 'font-family': fontFamily, 'font-size': CAPTION.size };
  const write: Write = (text, x, y, weight = 400) =>
    element('text', { x, y, ...font, 'font-weight': weight }, text);
  function caption(text: string, width: number, weight?: number): Still {
    const lines = wrap(text, width - 2 * CAPTION.margin, fontFamily);
    const nodes = lines.map((line, at) =>
      write(line, CAPTION.margin, (at + 1) * CAPTION.leading, weight),
    );
    return { width, height: lines.length * CAPTION.leading + CAPTION.margin, nodes };
  }
  const sides = columns.map(({ title, parts }) => {
    const stills = parts.map((it) =>
      it instanceof SVGSVGElement ? stageStill(it, paintOf) : canvasStill(it, write, paintOf),
    );
    const body = lineUp(stills, 'height');
    return title ? lineUp([caption(title, body.width, 700), body], 'height') : body;
  });
  const row = lineUp(sides, 'width');
  const { width, height, nodes } = lineUp([row, caption(sentence, row.width)], 'height');
  const still = element(
    'svg',
    { viewBox: `0 0 ${width} ${height}`, width, height },
    element('title', {}, sentence),
    element(
      'style',
      {},
      `${fontRules()}text{font-feature-settings:"calt" 0;text-rendering:geometricPrecision}`,
    ),
    element('rect', { width, height, fill: paintOf(backgroundColor).hex }),
    ...nodes,
  );
  return new XMLSerializer().serializeToString(still);
}

export async function stillPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(
    PNG_WIDTH,
    Math.round((PNG_WIDTH * image.height) / image.width),
  );
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
