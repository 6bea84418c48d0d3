// The pages that scripts/test-recipes.ts has built.
import { pathToFileURL } from 'node:url';
import { expectLessonAndScenario, test } from '../browser/host.ts';

test('MkDocs', async ({ page, host }) => {
  await page.goto(host.url('built/mkdocs/site/fork/'));
  await expectLessonAndScenario(page);
});

test('Sphinx', async ({ page, host }) => {
  await page.goto(host.url('built/sphinx/html/index.html'));
  await expectLessonAndScenario(page);
});

test("a Jupyter notebook's HTML export, from a file", async ({ page, context }) => {
  await context.setOffline(true);
  await page.goto(pathToFileURL('build/recipes/notebook.html').href);
  await expectLessonAndScenario(page);
});
