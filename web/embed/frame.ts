// embed.html: one element that fills an iframe, and keeps the page around it informed.
import type { FrameMessage } from '../figure/host-api.ts';
import { speakSplice } from './splice.ts';

const SLIDE_KEYS = /^(Arrow\w+|Page\w+|Home|End|Escape| )$/;

function post(message: FrameMessage): void {
  parent.postMessage(message, '*');
}

/** A key that the figure had no use for was meant for the slides, which cannot hear into a frame. */
function handBack(event: KeyboardEvent): void {
  if (!SLIDE_KEYS.test(event.key) || event.defaultPrevented || parent === window) return;
  post({ type: 'mmscope:key', key: event.key, keyCode: event.keyCode, shiftKey: event.shiftKey });
  parent.focus();
}

export function fillFrame(): void {
  const figure = document.createElement('mm-scope');
  const follow = (): void => figure.setAttribute('link', location.hash);
  follow();
  addEventListener('hashchange', follow);
  addEventListener('keydown', handBack);
  figure.addEventListener('mmscope-step', ({ detail }) =>
    post({ type: 'mmscope:step', ...detail }),
  );
  figure.addEventListener('mmscope-error', ({ detail }) =>
    post({ type: 'mmscope:error', ...detail }),
  );
  figure.addEventListener('mmscope-score', ({ detail }) =>
    post({ type: 'mmscope:score', ...detail }),
  );
  if (parent !== window) speakSplice(figure);

  const reportHeight = (): void =>
    post({ type: 'mmscope:height', height: Math.ceil(figure.getBoundingClientRect().height) });
  new ResizeObserver(reportHeight).observe(figure);
  // The host's listener may have arrived after the first report.
  addEventListener('message', ({ data }) => data?.type === 'mmscope:measure' && reportHeight());
  document.body.style.margin = '0';
  document.body.append(figure);
}
