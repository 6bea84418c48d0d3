import { computePosition, flip, offset, shift } from '@floating-ui/dom';

/** Above its anchor if there is room, and never outside `boundary`. */
export async function placeTip(
  tip: HTMLElement,
  anchor: Element,
  boundary: Element,
  margin: number,
): Promise<void> {
  const inside = { boundary, padding: margin };
  const middleware = [offset(margin), flip(inside), shift(inside)];
  const { x, y } = await computePosition(anchor, tip, { placement: 'top', middleware });
  Object.assign(tip.style, { left: `${x}px`, top: `${y}px` });
}
