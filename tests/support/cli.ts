import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';

const BIN = JSON.parse(readFileSync('package.json', 'utf8')).bin.mmscope;

export const mmscope = (args, input = '') =>
  spawnSync('node', [BIN, ...args], { input, encoding: 'utf8' });

/** `mmscope serve` on a free port. */
export async function serving(folder, bin = BIN) {
  const server = spawn('node', [bin, 'serve', ...(folder ? [folder] : []), '--port', '0']);
  const [output] = await once(server.stdout, 'data');
  return { url: /http\S+/.exec(output)[0], stop: () => server.kill() };
}

export const LESSON = `---
title: Ours
---

An introduction.

## Writing

It takes [two](is "pgfault") faults.

\`\`\`scenario
spawn p
p: mmap heap 2p rw
p: write heap 7
\`\`\`
`;
