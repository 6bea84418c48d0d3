// The SPLICE protocol, by which a textbook such as Runestone grades homework in a frame and keeps
// its state. The host may answer late, with rubbish, or never.

import type { Answers } from '../../lib/exercise/index.ts';
import { type Homework, idOf, parseState, type Saved, slotsOf } from '../../lib/exercise/index.ts';
import { InputError } from '../../lib/text/index.ts';
import type { MmScopeElement, ScoreDetail } from '../figure/host-api.ts';

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

function post(subject: string, fields: object = {}): string {
  const message_id = newId();
  parent.postMessage({ subject, message_id, ...fields }, '*');
  return message_id;
}

/** Nothing for rubbish, or for a student that the host has not met. */
function hostState(state: unknown, seed: string): Saved | undefined {
  try {
    return parseState(state, seed);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The host's state may be of the same seed's longer homework. */
function within(homework: Homework, answers: Answers): Answers {
  const ids = slotsOf(homework).map(idOf);
  return Object.fromEntries(Object.entries(answers).filter(([id]) => ids.includes(id)));
}

const fingerprint = ({ count, answers }: Saved): string =>
  JSON.stringify([count, Object.entries(answers).sort()]);

export function speakSplice(figure: MmScopeElement): void {
  let latest: ScoreDetail | undefined;
  let request: string | undefined;
  /** Of the state that the host is known to hold. */
  let held: string | undefined;

  /** Merely opening the page must not replace a grade with 0, or hand the same work in again. */
  function report(): void {
    if (!latest?.answered || fingerprint(parseState(latest.state)) === held) return;
    held = fingerprint(parseState(latest.state));
    post('SPLICE.reportScoreAndState', { score: latest.score, state: latest.state });
  }

  figure.addEventListener('mmscope-ready', () => {
    latest = request = held = undefined;
  });

  // The first score is always empty, and the host may know more.
  figure.addEventListener('mmscope-score', ({ detail }) => {
    const first = latest === undefined;
    latest = detail;
    if (first) request = post('SPLICE.getState');
    else report();
  });

  addEventListener('message', ({ source, data }) => {
    if (source !== parent || data?.subject !== 'SPLICE.getState.response') return;
    if (request === undefined || data.message_id !== request || !latest) return;
    request = undefined;
    const own = parseState(latest.state);
    const found = hostState(data.state, own.seed);
    if (!found && latest.answered > 0) return;
    // An answer that was reported while the host was looking has replaced what it found.
    held ??= found && fingerprint(found);
    // Answers given while it was looking are this student's too. A score follows.
    const answers = { ...own.answers, ...found?.answers };
    figure.loadAnswers({ ...own, name: found?.name || own.name, answers: within(own, answers) });
  });

  new ResizeObserver(() =>
    post('lti.frameResize', { height: Math.ceil(figure.getBoundingClientRect().height) }),
  ).observe(figure);
}
