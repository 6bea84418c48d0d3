import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    testTimeout: 60_000,
    // The default leaves one core idle, which on two cores doubles the time.
    maxWorkers: '100%',
    // No test changes a module's state, so each worker loads the sources once.
    isolate: false,
    // Pictures are short-lived, and with room to die young they cost a third less.
    execArgv: ['--max-semi-space-size=128', '--min-semi-space-size=64'],
  },
});
