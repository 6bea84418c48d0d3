// The main path in stock Firefox. Playwright drives only its own build, so Puppeteer drives this one.
import { expect, test } from '@playwright/test';
import { launch } from 'puppeteer-core';
import { findFirefox } from '../../scripts/lib/tools.ts';
import { walkMainPath } from './main-path.ts';

test('the main path works in Firefox', async ({ baseURL }) => {
  test.slow();
  const browser = await launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 },
  });
  try {
    const [page] = await browser.pages();
    // These include errors from before a page has loaded, which the walk itself cannot hear.
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    const driver = {
      goto: (url) => page.goto(url),
      evaluate: (...args) => page.evaluate(...args),
      click: (selector) =>
        page
          .locator(page.url().startsWith('file:') ? `mm-scope >>> ${selector}` : selector)
          .click(),
      press: (key) => page.keyboard.press(key),
      type: (text) => page.keyboard.type(text),
    };
    await walkMainPath(driver, baseURL);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
