// The main path in WebKit, the engine of Safari and of every iPhone's browser.
import { test } from '@playwright/test';
import { walkMainPath } from './main-path.ts';
import { withWebKit } from './webdriver.ts';

test('the main path works in WebKit', async ({ baseURL }, info) => {
  test.slow();
  test.skip(process.platform !== 'linux', 'WebKitGTK and its driver are for Linux');
  await withWebKit(info.outputPath('home'), (page) => walkMainPath(page, baseURL));
});
