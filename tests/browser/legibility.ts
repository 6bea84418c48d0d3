// Checks that axe cannot make. Each runs in the page, and returns what it finds wrong.

/** In the stage, text needs a contrast of 4.5 with what is under it, and boxes and arrows need 3. */
export function findFaintShapes() {
  const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const known = new Map();
  function rgba(colour) {
    if (!known.has(colour)) {
      pen.clearRect(0, 0, 1, 1);
      pen.fillStyle = colour === 'none' ? 'transparent' : colour;
      pen.fillRect(0, 0, 1, 1);
      known.set(colour, pen.getImageData(0, 0, 1, 1).data);
    }
    return known.get(colour);
  }
  function luminance(colour) {
    const [r, g, b] = colour.map((it) =>
      it <= 10 ? it / 3294 : ((it / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  }
  function contrast(...pair) {
    const [a, b] = pair.map((it) => luminance(it) + 0.05);
    return Math.max(a / b, b / a);
  }
  const opacityOf = (it) =>
    it.matches('svg') ? 1 : getComputedStyle(it).opacity * opacityOf(it.parentElement);
  function over(under, { element, opacity }, paint) {
    const colour = rgba(getComputedStyle(element)[paint]);
    const alpha = (opacity * colour[3]) / 255;
    return under.map((it, channel) => it + (colour[channel] - it) * alpha);
  }

  const faults = [];
  for (const stage of document.querySelectorAll('.stage')) {
    const paper = [...rgba(getComputedStyle(stage.closest('.mmscope')).backgroundColor)].slice(
      0,
      3,
    );
    const painted = [];
    for (const element of stage.querySelectorAll(
      'rect:not(.hotspot), circle, text, .body, .shaft',
    )) {
      const box = element.getBoundingClientRect();
      if (box.width + box.height === 0 || element.closest('.wipe')) continue;
      const shape = { element, box, opacity: opacityOf(element) };
      const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
      const under = (element.matches('.shaft') ? [] : painted)
        .filter(({ box: it }) => x > it.left && x < it.right && y > it.top && y < it.bottom)
        .reduce((colour, it) => over(colour, it, 'fill'), paper);
      const [fill, stroke] = ['fill', 'stroke'].map((it) =>
        contrast(over(under, shape, it), under),
      );
      const name = element.closest('.node, .edge')?.getAttribute('class');
      if (element.matches('text')) {
        if (fill < 4.5) faults.push(`${name}: "${element.textContent}" has ${fill.toFixed(1)}`);
        continue;
      }
      // A band is only a backdrop.
      if (
        element.matches(
          '.shaft, .node:not(.band) :not(.panel, .well, .bare) > .body, .node:not(.band) > * > .body',
        ) &&
        Math.max(fill, stroke) < 3
      )
        faults.push(
          `${name} ${element.parentElement.getAttribute('class')}: its outline has ${stroke.toFixed(1)}`,
        );
      if (!element.matches('.shaft')) painted.push(shape);
    }
  }
  return [...new Set(faults)];
}

/** With the spacing that WCAG 1.4.12 lets a reader choose, nothing is cut off or pushes the page wide. */
export function findOverflow() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :not(svg, svg *) { line-height: 1.5 !important; letter-spacing: .12em !important; word-spacing: .16em !important }
    p { margin-bottom: 2em !important }`);
  const [faults, own] = [[], [...document.adoptedStyleSheets]];
  for (const sheets of [[], [sheet]]) {
    document.adoptedStyleSheets = [...own, ...sheets];
    const how = sheets.length > 0 ? 'spaced out, ' : '';
    if (document.documentElement.scrollWidth > innerWidth) {
      const wide = [
        ...document.querySelectorAll('body :not(svg *, .listing *, .tables *)'),
      ].findLast((it) => it.getBoundingClientRect().right > innerWidth + 1 && !it.matches('svg'));
      faults.push(`${how}the page scrolls sideways: ${wide?.outerHTML.slice(0, 100)}`);
    }
    for (const it of document.querySelectorAll(
      ':is(button, a, p, li, h1, h2, label, summary):not(.spoken)',
    )) {
      const clips = /hidden|clip/.test(getComputedStyle(it).overflow);
      if (clips && (it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1))
        faults.push(`${how}"${it.textContent}" is cut off`);
    }
  }
  document.adoptedStyleSheets = own;
  return faults;
}

/** Whatever has the focus shows a ring, and some of it is in sight (WCAG 2.4.7 and 2.4.11). */
export function findHiddenFocus() {
  const focused = document.activeElement;
  const name = focused.outerHTML.slice(0, 100);
  const ringed = focused.closest('.stage-scroller, .cm-editor') ?? focused;
  const { outlineStyle, outlineWidth } = getComputedStyle(ringed);
  if (outlineStyle === 'none' || Number.parseFloat(outlineWidth) < 2) return [`no ring: ${name}`];
  const inSight = [...focused.getClientRects()].some(({ left, right, top, bottom }) => {
    const x = (Math.max(0, left) + Math.min(innerWidth, right)) / 2;
    return [0.1, 0.5, 0.9].some((share) => {
      const y = Math.max(0, top) * (1 - share) + Math.min(innerHeight, bottom) * share;
      return focused.contains(document.elementFromPoint(x, y));
    });
  });
  return inSight ? [] : [`out of sight: ${name}`];
}
