// For readers whom motion troubles, and for the colour-blind.
import { expect } from '@playwright/test';
import {
  clampRgb,
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  lrgb,
} from 'culori';
import { VIEWS } from '../../lib/lesson/index.ts';
import { playground, visit } from './pages.ts';
import { button, sentence, stepOn, test } from './support.ts';

const VISIONS = {
  'full colour': (colour) => colour,
  protanopia: filterDeficiencyProt(1),
  deuteranopia: filterDeficiencyDeuter(1),
  tritanopia: filterDeficiencyTrit(1),
};
/** In CIEDE2000, where about 2 can just be seen. */
const LEAST_DIFFERENCE = 10;

/** The filters' matrices are for linear light, but culori applies them to whatever it is given. */
function seen(colour, filter) {
  return clampRgb({ ...filter({ ...lrgb(colour), mode: 'rgb' }), mode: 'lrgb' });
}

function lookAlikes(palette) {
  return Object.entries(VISIONS).flatMap(([vision, filter]) =>
    palette.flatMap((a, index) =>
      palette
        .slice(0, index)
        .filter((b) => differenceCiede2000()(seen(a, filter), seen(b, filter)) < LEAST_DIFFERENCE)
        .map((b) => `${a} and ${b}, with ${vision}`),
    ),
  );
}

/** Processes and the lines of charts share these. */
function readHues() {
  const probe = document.querySelector('.mmscope').appendChild(document.createElement('b'));
  const hues = [0, 1, 2, 3, 4, 5].map((hue) => {
    probe.className = `who hue-${hue}`;
    return getComputedStyle(probe).color;
  });
  probe.remove();
  return hues;
}

test('no two colours of a palette look alike, whatever the vision and the theme', async ({
  page,
}) => {
  expect(lookAlikes(['#ad4407', '#6f5c00'])).not.toEqual([]);
  await visit(page, playground({ views: 'frames' }), '.swatch');
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const frames = await page
      .locator('.swatch')
      .evaluateAll((all) => all.map((it) => getComputedStyle(it).backgroundColor));
    expect(lookAlikes(await page.evaluate(readHues))).toEqual([]);
    expect(lookAlikes(frames)).toEqual([]);
  }
});

function findMotion() {
  return [...document.querySelectorAll('*')]
    .filter((element) => {
      const { display, animationName, transitionDuration, scrollBehavior } =
        getComputedStyle(element);
      const moves =
        animationName !== 'none' || transitionDuration !== '0s' || scrollBehavior !== 'auto';
      return moves && display !== 'none';
    })
    .map((element) => element.getAttribute('class'));
}

test('with reduced motion nothing glides, fades or scrolls smoothly', async ({ page }) => {
  await visit(page, 'lessons/fork-and-cow');
  expect(await page.evaluate(findMotion)).toEqual([]);
  await visit(page, playground({ views: VIEWS.join(' '), at: '5:frame_cleared' }), '.wipe');
  expect(await page.evaluate(findMotion)).toEqual([]);
  // Frames drawn after a step would be a glide.
  await stepOn(page);
  const drawing = () => page.locator('.stage').innerHTML();
  const [before, words] = [await drawing(), await sentence(page).innerText()];
  await page.waitForTimeout(200);
  expect(await drawing()).toBe(before);
  await expect(sentence(page)).toHaveText(words, { useInnerText: true });
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  expect(await page.evaluate(findMotion)).not.toEqual([]);
});

test("the front page's demo waits under reduced motion, and otherwise can be paused", async ({
  page,
}) => {
  await page.clock.install();
  const caption = page.locator('.demo .sentence');
  async function moves() {
    await expect(caption).not.toBeEmpty();
    const before = await caption.innerText();
    await page.clock.fastForward(10_000);
    await page.waitForTimeout(200);
    return before !== (await caption.innerText());
  }
  await visit(page, '', '.stage');
  expect(await moves()).toBe(false);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.reload();
  await expect.poll(moves).toBe(true);
  await button(page, 'Pause').click();
  expect(await moves()).toBe(false);
});
