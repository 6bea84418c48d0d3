// WebKitGTK on a display of its own, driven over plain WebDriver, which neither Playwright nor Puppeteer speaks.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { findWebKitDriver } from '../../scripts/lib/tools.ts';

const KEYS = { ArrowRight: '\uE014', ArrowDown: '\uE015', End: '\uE010', Enter: '\uE007' };
const SOON = { intervals: [50], timeout: 30_000 };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

function pageOf(send) {
  const evaluate = (script, ...args) =>
    send('/execute/sync', { script: `return (${script})(...arguments)`, args });
  function type(text) {
    const actions = [...text].flatMap((value) => [
      { type: 'keyDown', value },
      { type: 'keyUp', value },
    ]);
    return send('/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }
  async function click(selector) {
    const element = await evaluate(
      (it) => (document.querySelector('mm-scope')?.shadowRoot ?? document).querySelector(it),
      selector,
    );
    if (!element) throw new Error(`Nothing matches ${selector}`);
    await send(`/element/${Object.values(element)[0]}/click`, {});
  }
  return {
    send,
    evaluate,
    type,
    press: (key) => type(KEYS[key]),
    goto: (url) => send('/url', { url }),
    click: (selector) => expect(() => click(selector)).toPass(SOON),
  };
}

/** As in the other browsers' tests. WebKit takes it from the desktop's settings. */
function reduceMotion(home) {
  const folder = join(home, '.config/gtk-3.0');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'settings.ini'), '[Settings]\ngtk-enable-animations=false\n');
}

/** `home` is a folder for whatever the browser writes. */
export async function withWebKit(home, use) {
  reduceMotion(home);
  const started = [];
  const start = (...args) => started[started.push(spawn(...args)) - 1];
  try {
    const display = start('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1100x24'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const [number] = await once(display.stdout, 'data');
    const port = await freePort();
    start(findWebKitDriver(), [`--port=${port}`], {
      stdio: 'ignore',
      env: {
        PATH: process.env.PATH,
        HOME: home,
        DISPLAY: `:${String(number).trim()}`,
        // With no GPU, compositing is emulated, which is slow.
        WEBKIT_DISABLE_COMPOSITING_MODE: '1',
      },
    });
    async function send(path, body, method = body ? 'POST' : 'GET') {
      const url = `http://127.0.0.1:${port}${path}`;
      const signal = AbortSignal.timeout(SOON.timeout);
      const response = await fetch(url, { method, body: JSON.stringify(body), signal });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
      return value;
    }
    await expect(() => send('/status')).toPass(SOON);
    const session = `/session/${(await send('/session', { capabilities: {} })).sessionId}`;
    try {
      await send(`${session}/window/rect`, { width: 1440, height: 950 });
      await use(pageOf((path, body) => send(session + path, body)));
    } finally {
      await send(session, undefined, 'DELETE');
    }
  } finally {
    for (const child of started) child.kill();
  }
}
