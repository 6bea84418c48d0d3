// A step as a picture file. Styles become plain attributes, since slide programs read little CSS.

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
  'visibility',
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
    ...(style.display === 'none' ? [['display', 'none']] : []),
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

/** The stage as it stands, with its sentence below. */
export function stillSvg(stage: SVGSVGElement, sentence: string): string {
  for (const transition of stage.getAnimations({ subtree: true })) transition.finish();
  const paintOf = colourConverter();
  const { color, fontFamily, backgroundColor } = getComputedStyle(
    stage.closest('.mmscope') ?? stage,
  );
  const { width, height: top } = stage.viewBox.baseVal;
  const lines = wrap(sentence, width - 2 * CAPTION.margin, fontFamily);
  const height = top + lines.length * CAPTION.leading + CAPTION.margin;
  const font = { fill: paintOf(color).hex, 'font-family': fontFamily, 'font-size': CAPTION.size };
  const still = element(
    'svg',
    { viewBox: `0 0 ${width} ${height}`, width, height },
    element('title', {}, sentence),
    element('rect', { width, height, fill: paintOf(backgroundColor).hex }),
    ...[...stage.children].map((child) => flatten(child, paintOf)),
    ...lines.map((line, index) =>
      element('text', { x: CAPTION.margin, y: top + (index + 1) * CAPTION.leading, ...font }, line),
    ),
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
