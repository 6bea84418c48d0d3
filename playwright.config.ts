import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/lib/tools.ts';

/** Set PORT to test two checkouts at once. */
const PORT = Number(process.env.PORT ?? 4097);

export default defineConfig({
  projects: [
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'python', testDir: 'tests/python' },
  ],
  testMatch: '*.spec.ts',
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 12_000 },
  reporter: 'list',
  use: {
    baseURL: `http://localhost:${PORT}/`,
    viewport: { width: 1440, height: 900 },
    contextOptions: { reducedMotion: 'reduce' },
    serviceWorkers: 'block',
    actionTimeout: 20_000,
    // Without a GPU, Chromium would otherwise emulate one, which is slower than painting directly.
    launchOptions: { executablePath: findChromium(), args: ['--disable-gpu'] },
  },
  webServer: { command: `node dist/cli.js serve --port ${PORT}`, port: PORT },
});
