// Type a scenario, or build one by clicking, and step through it.
import { type JSX, useEffect, useMemo, useState } from 'react';
import type { View } from '../../wasm/src/lesson/lesson.ts';
import { commandAt, type Outline } from '../../wasm/src/outline.ts';
import type { Run } from '../engine/engine.ts';
import { useRun } from '../engine/useRun.ts';
import { Figure } from '../figure/Figure.tsx';
import { problemsOf, RunNotice } from '../figure/RunNotice.tsx';
import { chooseStops } from '../player/stops.ts';
import { usePlayer } from '../player/usePlayer.ts';
import { recall, remember } from '../ui/storage.ts';
import { append } from './actions.ts';
import { Editor } from './Editor.tsx';
import { EXAMPLES } from './examples.ts';
import { firstChangedStep } from './landing.ts';
import { Reference } from './Reference.tsx';
import { Toolbar } from './Toolbar.tsx';

/** What changed the text, which decides what the player does next. */
type Cause = 'typing' | 'click' | 'example';

const TYPING_PAUSE_MS = 350;
const NOT_RUN: Outline = {
  kinds: new Uint8Array(1),
  commandEnds: new Uint32Array(1),
  commandLines: new Uint32Array(1),
  unmet: [],
  mistake: undefined,
};

interface Props {
  /** A scenario to open in place of the saved one, which Undo then brings back. */
  readonly initial: string | undefined;
  onOpened(): void;
}

export default function Playground({ initial, onOpened }: Props): JSX.Element {
  const [text, setText] = useState(() => recall('playground') ?? EXAMPLES[0]?.text ?? '');
  const [sent, setSent] = useState<{ text: string; cause: Cause }>({ text, cause: 'typing' });
  const [views, setViews] = useState<readonly View[]>(['memory', 'anon_vmas', 'source']);
  const [place, setPlace] = useState<{ run?: Run; step: number }>({ step: 0 });
  const handle = useRun(sent.text);
  const { run, status } = handle;
  const outline = run?.outline ?? NOT_RUN;
  const stops = useMemo(
    () => chooseStops(outline, () => ({ views, pace: 'step' })),
    [outline, views],
  );
  const player = usePlayer({
    outline,
    stops,
    step: place.step,
    onStep: (step) => setPlace({ run, step }),
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are the parts of `handle` that it reads.
  const problems = useMemo(() => problemsOf(handle), [run, status]);

  if (run && run !== place.run) {
    const before = sent.cause === 'example' ? '' : (place.run?.text ?? run.text);
    setPlace({ run, step: firstChangedStep(before, run) });
    if (sent.cause === 'click') player.play();
  }

  function replaceText(next: string, cause: Cause): void {
    setText(next);
    setSent({ text: next, cause });
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new `initial` replaces the text.
  useEffect(() => {
    if (initial === undefined) return;
    replaceText(initial, 'example');
    onOpened();
  }, [initial]);

  useEffect(() => {
    remember('playground', text);
    if (text === sent.text) return;
    const timer = setTimeout(() => setSent({ text, cause: 'typing' }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, sent.text]);

  const upToDate = run?.text === text;
  return (
    <div className="workspace playground">
      <section className="bench" aria-label="Your scenario">
        <header>
          <h1>Playground</h1>
          <select
            aria-label="Examples"
            value=""
            onChange={({ target }) => replaceText(target.value, 'example')}
          >
            <option value="" disabled>
              Examples…
            </option>
            {EXAMPLES.map((example) => (
              <option key={example.title} value={example.text}>
                {example.title}
              </option>
            ))}
          </select>
        </header>
        <Editor
          text={text}
          problems={problems}
          runningLine={upToDate ? (outline.commandLines[commandAt(outline, player.step)] ?? 0) : 0}
          onChange={setText}
        />
        <RunNotice handle={handle} />
        <Reference />
      </section>
      {run && (
        <Figure
          run={run}
          player={player}
          views={views}
          toolbar={(selected) => (
            <Toolbar
              run={run}
              selected={selected}
              upToDate={upToDate}
              views={views}
              onViews={setViews}
              onAction={(line) => replaceText(append(text, line), 'click')}
            />
          )}
        />
      )}
    </div>
  );
}
