// What geometry cannot know: how the text really falls.
import { expect } from '@playwright/test';
import { LESSONS } from './pages.ts';
import { open, sentence, test } from './support.ts';

const SIZES = [
  [1440, 900],
  [1024, 768],
  [700, 800],
  [390, 844],
];

function findLayoutFaults() {
  const texts = [...document.querySelectorAll('.stage text')]
    .map((text) => ({ text, box: text.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0); // not empty, and not shown only in an animation
  const faults =
    document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
  for (const [index, { text, box }] of texts.entries()) {
    const body = text.closest('.node').querySelector('.body') ?? text.ownerSVGElement;
    const { left, right } = body.getBoundingClientRect();
    if (box.left < left - 1 || box.right > right + 1)
      faults.push(`"${text.textContent}" leaves its box`);
    for (const other of texts.slice(0, index)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      // Side by side, what one stage has scrolled out of sight may lie under the other.
      if (across > 1 && down > 3 && text.ownerSVGElement === other.text.ownerSVGElement)
        faults.push(`"${text.textContent}" overlaps "${other.text.textContent}"`);
    }
  }
  return faults;
}

/** Runs in the page, since a round trip for each of some thousands of steps would take minutes. */
async function stepThrough([steps, source]) {
  const findFaults = new Function(`return (${source})()`);
  const spoken = () => document.querySelector('[role=status] .spoken')?.textContent;
  const channel = new MessageChannel();
  const turn = () =>
    new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(null);
    });
  const faults = [];
  for (let step = 1; step <= steps; step++) {
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
    while (spoken() !== `Step ${step}. ` || document.querySelector('.stage.moving')) await turn();
    faults.push(...findFaults().map((fault) => `step ${step}: ${fault}`));
  }
  return faults;
}

/** A phone is the tightest, so every lesson meets that. To save time, the other sizes take turns. */
const sizesFor = (turn) => (process.env.SIZES === 'all' ? SIZES : [SIZES[turn % 3], SIZES[3]]);

for (const [turn, lesson] of LESSONS.entries()) {
  test(`no label collides in any step of ${lesson}`, async ({ page }) => {
    await open(page, `lessons/${lesson}`);
    const steps = Number(await page.getByRole('slider').getAttribute('max'));
    expect(steps).toBeGreaterThan(5);
    for (const [width, height] of sizesFor(turn)) {
      await page.setViewportSize({ width, height });
      await page.keyboard.press('Home');
      await expect(sentence(page)).toContainText('Step 0.');
      const faults = await page.evaluate(stepThrough, [steps, String(findLayoutFaults)]);
      expect(faults, `${width}×${height}`).toEqual([]);
    }
  });
}
