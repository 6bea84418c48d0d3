// Type a scenario, or build one by clicking, and step through it.
import { type JSX, useEffect, useMemo, useState } from 'react';
import type { View } from '../../../lib/lesson/index.ts';
import { type Attributes, formatSettings, type Setup } from '../../../lib/link/index.ts';
import type { Outline } from '../../../lib/timeline/index.ts';
import type { Run } from '../../engine/engine.ts';
import { Figure } from '../../figure/Figure.tsx';
import { chooseStops, stopAt } from '../../figure/player/stops.ts';
import { usePlayer } from '../../figure/player/usePlayer.ts';
import { problemsOf, RunNotice } from '../../figure/RunNotice.tsx';
import { useRun } from '../../figure/useRun.ts';
import { Ask } from '../../ui/Ask.tsx';
import { Boundary } from '../../ui/Boundary.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { suitedTo } from '../../views/index.ts';
import { WayBack } from '../lesson/TryIt.tsx';
import { append } from './actions.ts';
import { Comparison } from './Comparison.tsx';
import { Editor } from './Editor.tsx';
import { viewsFor } from './examples.ts';
import { firstChangedStep } from './landing.ts';
import { Reference } from './Reference.tsx';
import { Toolbar } from './Toolbar.tsx';
import { type Draft, useDraft } from './useDraft.ts';

const Experiment = onDemand(() => import('./Experiment.tsx'));

const DEFAULT_VIEWS: readonly View[] = ['memory', 'anon_vmas', 'source'];
const NOT_RUN: Outline = {
  kinds: new Uint8Array(1),
  commandEnds: new Uint32Array(1),
  commandLines: new Uint32Array(1),
  lanes: { cpus: [], sleeps: [], cut: false },
  samples: [],
  unmet: [],
  warnings: [],
  mistake: undefined,
};

interface Props {
  /** From a link; without it, the reader's last scenario. */
  readonly scenario: string | undefined;
  readonly setup: Setup;
  onChange(attributes: Attributes): void;
}

function Heading({ draft }: { draft: Draft }): JSX.Element {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <header>
        <h1>Playground</h1>
        <select
          aria-label="Examples"
          value=""
          onChange={({ target }) => draft.replace(target.value, 'example')}
        >
          <option value="" disabled>
            Examples…
          </option>
          {draft.examples.map(({ title, text }) => (
            <option key={title} value={text}>
              {title}
            </option>
          ))}
        </select>
        {draft.own && (
          <button type="button" className="quiet" onClick={() => setAsking(true)}>
            Delete
          </button>
        )}
      </header>
      {asking && (
        <Ask
          choices={{ 'Keep it': undefined, 'Delete it': draft.discard }}
          onDone={() => setAsking(false)}
        >
          Delete this scenario from the browser?
        </Ask>
      )}
    </>
  );
}

function NotStored(): JSX.Element {
  return (
    <div className="notice" role="alert">
      <p>
        This browser's storage is blocked or full, so your scenario lasts only until you close this
        tab. To keep it, press Share.
      </p>
    </div>
  );
}

function LinkedSettings({ text, onDrop }: { text: string; onDrop(): void }): JSX.Element {
  return (
    <div className="notice">
      <p>
        The link sets <code>{text}</code>, whatever the scenario says.
      </p>
      <button type="button" onClick={onDrop}>
        Drop these settings
      </button>
    </div>
  );
}

export default function Playground({ scenario, setup, onChange }: Props): JSX.Element {
  const draft = useDraft(scenario);
  const { text, sent } = draft;
  const [settings, setSettings] = useState(setup.settings);
  const [compare, setCompare] = useState(setup.compare);
  const [chosen, setViews] = useState(setup.views ?? DEFAULT_VIEWS);
  const [place, setPlace] = useState<{ run?: Run; step: number }>({ step: 0 });
  const [charting, setCharting] = useState(false);
  const [wanted, onWanted] = useState({ quantity: 'pgfault', parameter: '', values: '' });
  const handle = useRun(sent.text, settings, compare, 'older');
  const { run, status } = handle;
  const outline = run?.outline ?? NOT_RUN;
  const views = useMemo(() => (run ? suitedTo(run.settings, chosen) : chosen), [run, chosen]);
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
  const problems = useMemo(() => problemsOf({ run, status }), [run, status]);
  const overrides = formatSettings(settings);
  const upToDate = run?.text === text;

  if (run && run !== place.run) {
    const before = sent.cause === 'example' ? '' : (place.run?.text ?? run.text);
    const linked = sent.cause === 'opening' && setup.at;
    setPlace({
      run,
      step: linked ? stopAt(outline, stops, linked) : firstChangedStep(before, run),
    });
    if (sent.cause === 'click') player.play();
    if (sent.cause === 'example') setViews(viewsFor(run.text) ?? chosen);
  }

  useEffect(() =>
    onChange({
      scenario: text,
      settings: overrides,
      compare: compare && formatSettings(compare),
      views: views.join(' '),
    }),
  );

  return (
    <div className="workspace playground">
      <section className="bench" aria-label="Your scenario">
        <WayBack />
        <Heading draft={draft} />
        {overrides && <LinkedSettings text={overrides} onDrop={() => setSettings({})} />}
        <Editor
          text={text}
          problems={problems}
          runningLine={upToDate ? player.line : 0}
          onChange={draft.type}
        />
        <RunNotice handle={handle} />
        {!draft.stored && <NotStored />}
        <Comparison compare={compare} onChange={setCompare} />
        <button type="button" className="charting" onClick={() => setCharting(!charting)}>
          {charting ? 'Back to the steps' : 'Chart a counter'}
        </button>
        <Reference />
      </section>
      {run && charting && (
        <Experiment scenario={run.text} {...{ settings, compare, wanted, onWanted }} />
      )}
      {run && !charting && (
        <Boundary retryOn={run}>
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
                onAction={(line) => draft.replace(append(text, line), 'click')}
              />
            )}
          />
        </Boundary>
      )}
    </div>
  );
}
