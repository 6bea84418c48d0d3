// <mm-scope>: its life on someone else's page, and its API.

import { flushSync } from 'react-dom';
import { createRoot, type Root } from 'react-dom/client';
import {
  ATTRIBUTES,
  type Attributes,
  misspeltKeys,
  noticesOn,
  parsePosition,
  positionOf,
} from '../../lib/link/index.ts';
import { InputError, type Problem } from '../../lib/text/index.ts';
import type { Host } from '../figure/host.ts';
import type { ErrorDetail, MmScopeElement, ScoreDetail, StepDetail } from '../figure/host-api.ts';
import { stopAt } from '../figure/player/stops.ts';
import type { Player } from '../figure/player/usePlayer.ts';
import css from '../styles/embed.css?inline';
import { logBugs } from '../ui/Boundary.tsx';
import { describeProblem } from '../ui/Problems.tsx';
import { Embed } from './Embed.tsx';
import { followLink } from './link.ts';

/** A constructed sheet, since a strict Content-Security-Policy refuses <style>. */
const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/** Changing one of these gives the same run, so the reader keeps their place. */
const COSMETIC = ['views', 'guide', 'keys'];

const skipPassed = (player: Player): unknown => player.passed.length > 0 && player.skip();

export class MmScope extends HTMLElement implements MmScopeElement {
  static readonly observedAttributes = [...ATTRIBUTES, 'link'];

  readonly #mount = document.createElement('div');
  readonly #sight = new IntersectionObserver(
    (seen) => seen.some((it) => it.isIntersecting) && this.#begin(),
    { rootMargin: '200px' },
  );
  readonly #edits = new MutationObserver(() => this.#restart(undefined));
  #root: Root | undefined;
  #generation = 0;
  #attributes: Attributes | InputError = {};
  #notices: readonly string[] = [];
  #resumeAt: string | undefined;
  #player: Player | undefined;
  #loadAnswers: ((state: unknown) => void) | undefined;
  #announced: string | undefined;
  #error: string | undefined;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [sheet];
    this.#mount.className = 'mount';
    shadow.append(this.#mount);
  }

  connectedCallback(): void {
    this.#sight.observe(this);
    this.#edits.observe(this, { childList: true, characterData: true, subtree: true });
  }

  disconnectedCallback(): void {
    this.#sight.disconnect();
    this.#edits.disconnect();
    this.#resumeAt = this.position ?? this.#resumeAt;
    this.#forget();
    // React cannot unmount while it is rendering, as it may be if one of our events led here.
    queueMicrotask(() => {
      if (this.isConnected) return this.#restart(this.#resumeAt);
      this.#root?.unmount();
      this.#root = undefined;
    });
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === 'theme' && this.#error === undefined) this.#render();
    else this.#restart(COSMETIC.includes(name) ? (this.position ?? this.#resumeAt) : undefined);
  }

  get position(): string | undefined {
    return this.#player && positionOf(this.#player.outline, this.#player.step);
  }

  start(): Promise<void> {
    this.#begin();
    return new Promise((resolve, reject) => {
      if (this.#announced !== undefined) return resolve();
      if (this.#error !== undefined) return reject(new Error(this.#error));
      this.addEventListener('mmscope-ready', () => resolve(), { once: true });
      this.addEventListener('mmscope-error', ({ detail }) => reject(new Error(detail.message)), {
        once: true,
      });
    });
  }

  next(): void {
    this.#lead((player) => player.move('next'));
  }

  previous(): void {
    this.#drive((player) => player.move('previous'));
  }

  seek(position: string): void {
    const place = parsePosition(String(position));
    this.#lead(({ seek, outline, stops }) => seek(stops.indexOf(stopAt(outline, stops, place))));
  }

  play(): void {
    this.#drive((player) => player.playing || player.toggle());
  }

  pause(): void {
    this.#drive((player) => player.playing && player.toggle());
  }

  loadAnswers(state: unknown): void {
    this.#loadAnswers?.(state);
  }

  /** Renders at once, so that a second call starts from where the first one went. */
  #drive(action: (player: Player) => void): void {
    const player = this.#player;
    if (player) flushSync(() => action(player));
  }

  /** The page has chosen the step, so no question holds its picture back. */
  #lead(action: (player: Player) => void): void {
    for (const act of [skipPassed, action, skipPassed]) this.#drive(act);
  }

  #begin(): void {
    if (this.#root || !this.isConnected) return;
    this.#root = createRoot(this.#mount, { onCaughtError: logBugs });
    this.#restart(this.#resumeAt);
  }

  /** It is ready no longer, so `start()` waits for the next run. */
  #forget(): void {
    this.#generation++;
    this.#player = this.#loadAnswers = this.#announced = this.#error = undefined;
  }

  #restart(at: string | undefined): void {
    this.#resumeAt = at;
    this.#forget();
    if (!this.#root) return;
    try {
      this.#attributes = { ...this.#readAttributes(), ...(at && { at, goto: undefined }) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#attributes = error;
    }
    this.#render();
  }

  /** The element's own attributes win over those in its `link`. */
  #readAttributes(): Attributes {
    const text = this.textContent.replace(/^[^\S\n]*\n/, '');
    const linked = followLink(this.getAttribute('link') ?? '');
    const own = ATTRIBUTES.filter((name) => this.hasAttribute(name)).map((name) => [
      name,
      this.getAttribute(name),
    ]);
    const attributes = {
      ...(text.trim() && { scenario: text }),
      ...linked.attributes,
      ...Object.fromEntries(own),
    };
    this.#notices = [
      ...misspeltKeys(this.getAttributeNames(), MmScope.observedAttributes),
      ...linked.notices,
      ...noticesOn(attributes),
    ];
    return attributes;
  }

  #render(): void {
    const generation = this.#generation;
    const attributes = this.#attributes;
    const given: Attributes = attributes instanceof InputError ? {} : attributes;
    const host: Host = {
      keyboard: given.keys?.trim().toLowerCase() === 'page' ? document : this.#mount,
      onChange: (player, sentence) =>
        generation === this.#generation && this.#onChange(player, sentence),
      onChallenge: (player) => generation === this.#generation && this.#onChange(player, ''),
      onProblems: (problems) => generation === this.#generation && this.#onProblems(problems),
      onExercises: (load) => generation === this.#generation && this.#onPlayerless(load),
      onBenchmark: () => generation === this.#generation && this.#onPlayerless(undefined),
      onScore: (score) => generation === this.#generation && this.#announce('mmscope-score', score),
    };
    this.#root?.render(
      <Embed
        generation={generation}
        attributes={attributes}
        notices={this.#notices}
        theme={this.getAttribute('theme') ?? given.theme}
        host={host}
      />,
    );
  }

  #onChange(player: Player, sentence: string | undefined): void {
    this.#player = player;
    const place = `${player.step} ${player.seen}`;
    if (sentence === undefined || place === this.#announced) return;
    const position = positionOf(player.outline, player.step);
    const detail = { position, step: player.index, lastStep: player.stops.length - 1, sentence };
    if (this.#announced === undefined) this.#announce('mmscope-ready', detail);
    this.#announced = place;
    this.#announce('mmscope-step', detail);
  }

  /** Exercises and benchmarks have no player of their own, so they are ready at no step. */
  #onPlayerless(load: ((state: unknown) => void) | undefined): void {
    this.#loadAnswers = load;
    this.#player = undefined;
    if (this.#announced !== undefined) return;
    this.#announced = '';
    this.#announce('mmscope-ready', { position: '0', step: 0, lastStep: 0, sentence: '' });
  }

  #onProblems(problems: readonly Problem[]): void {
    const message = problems.map(describeProblem).join('\n');
    if (message !== this.#error) this.#announce('mmscope-error', { message });
    this.#error = message;
  }

  /** After React has finished, so that a listener may call the API. */
  #announce(name: string, detail: StepDetail | ErrorDetail | ScoreDetail): void {
    queueMicrotask(() =>
      this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true })),
    );
  }
}
