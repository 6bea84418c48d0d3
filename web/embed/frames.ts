// mmscope-frames.js, for a page that holds our iframes: sizes them, and passes their spare keys on.
import type { FrameMessage } from '../figure/host-api.ts';

const MAX_HEIGHT = 4000;
const LOADED = Symbol.for('mmscope-frames');

const ourFrames = (): HTMLIFrameElement[] =>
  [...document.querySelectorAll('iframe')].filter(({ src }) => src.includes('embed.html#'));

function obey({ source, data }: MessageEvent<FrameMessage | undefined>): void {
  const frame = ourFrames().find(({ contentWindow }) => contentWindow === source);
  if (!frame) return;
  if (data?.type === 'mmscope:height')
    frame.style.height = `${Math.min(data.height, MAX_HEIGHT)}px`;
  if (data?.type === 'mmscope:key') {
    const { key, keyCode, shiftKey } = data;
    frame.blur();
    document.body.dispatchEvent(
      new KeyboardEvent('keydown', { key, keyCode, shiftKey, bubbles: true }),
    );
  }
}

// Each snippet brings this script, and a key must not be passed on twice.
if (!(LOADED in window)) {
  Object.assign(window, { [LOADED]: true });
  addEventListener('message', obey);
  for (const frame of ourFrames())
    frame.contentWindow?.postMessage({ type: 'mmscope:measure' }, '*');
}
