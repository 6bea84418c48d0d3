import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The default leaves one core idle, which on two cores doubles the time.
  test: { include: ['tests/**/*.test.ts'], testTimeout: 60_000, maxWorkers: '100%' },
});
