import { type JSX, useEffect, useMemo, useState } from 'react';
import { lessonTitle } from '../../lib/course/index.ts';
import type { Attributes } from '../../lib/link/index.ts';
import { Address } from '../figure/address.ts';
import { BENCHMARK_CARDS } from '../pages/course/BenchmarkCards.tsx';
import { useDrop } from '../pages/open/drop.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Main } from '../ui/Main.tsx';
import { onDemand } from '../ui/onDemand.tsx';
import { ProblemList } from '../ui/Problems.tsx';
import { SkipLinks } from '../ui/SkipLinks.tsx';
import { recall, remember } from '../ui/storage.ts';
import { Tips } from '../ui/Tips.tsx';
import { Page } from './Page.tsx';
import { type Route, useRoute } from './route.ts';

const DIALOGS = {
  Share: onDemand(() => import('./share/ShareDialog.tsx')),
  Embed: onDemand(() => import('./share/EmbedDialog.tsx')),
};

function Sharing({ address }: { address: Address }): JSX.Element {
  const [open, setOpen] = useState<{ name: keyof typeof DIALOGS; attributes: Attributes }>();
  const Dialog = open && DIALOGS[open.name];
  return (
    <div className="sharing">
      {(['Share', 'Embed'] as const).map((name) => (
        <button
          key={name}
          type="button"
          className="quiet"
          onClick={() => setOpen({ name, attributes: address.shared })}
        >
          {name}
        </button>
      ))}
      {Dialog && <Dialog attributes={open.attributes} onClose={() => setOpen(undefined)} />}
    </div>
  );
}

function titleOf({ page, id }: Route): string | undefined {
  if (page === 'playground') return 'Playground';
  if (page === 'benchmarks') return 'Benchmarks';
  if (page === 'exercises') return 'Exercises';
  if (page === 'marks') return 'Mark homework';
  if (page === 'glossary') return 'Glossary';
  if (page === 'timeline') return 'Timeline';
  if (page === 'traces') return 'Replay a trace';
  if (page === 'import') return 'Bring your own process';
  if (page === 'open') return 'Open a lesson';
  return page === 'benchmark' ? BENCHMARK_CARDS.find((it) => it.id === id)?.title : lessonTitle(id);
}

export function App(): JSX.Element {
  const route = useRoute();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each visit has its own.
  const address = useMemo(() => new Address(), [route]);
  const [theme, setTheme] = useState(() => recall('theme') ?? 'auto');
  const title = titleOf(route);
  const inLab = route.page === 'benchmarks' || route.page === 'benchmark';
  const hasFigure =
    ['lesson', 'playground'].includes(route.page) || (route.page === 'open' && route.query !== '');
  const dropProblems = useDrop(route.visit);

  useEffect(() => {
    document.title = title ? `${title} · mmscope` : 'mmscope: watch Linux manage memory';
  }, [title]);

  function switchTheme(): void {
    const dark =
      theme === 'auto' ? matchMedia('(prefers-color-scheme: dark)').matches : theme === 'dark';
    setTheme(dark ? 'light' : 'dark');
    remember('theme', dark ? 'light' : 'dark');
  }

  return (
    <Tips className={`mmscope app theme-${theme}`}>
      <header className="masthead">
        <SkipLinks />
        <a className="brand" href="#/">
          mmscope
        </a>
        <nav aria-label="Main">
          <a href="#/lessons" aria-current={route.page === 'lesson' || undefined}>
            Lessons
          </a>
          <a href="#/exercises" aria-current={route.page === 'exercises' || undefined}>
            Exercises
          </a>
          <a href="#/playground" aria-current={route.page === 'playground' || undefined}>
            Playground
          </a>
          <a href="#/benchmarks" aria-current={inLab || undefined}>
            Benchmarks
          </a>
        </nav>
        {hasFigure && (
          <Boundary key={route.visit}>
            <Sharing address={address} />
          </Boundary>
        )}
        <button
          type="button"
          className="control quiet"
          aria-label="Switch between light and dark"
          data-tip="Light or dark"
          onClick={switchTheme}
        >
          <Icon name="theme" />
        </button>
      </header>
      <Main visit={route.visit} title={title ?? 'mmscope'}>
        {route.page === 'unknown' && <h1 className="spoken">No such page</h1>}
        {dropProblems.length > 0 && <ProblemList problems={dropProblems} />}
        <Boundary key={route.visit}>
          <Page route={route} address={address} />
        </Boundary>
      </Main>
    </Tips>
  );
}
