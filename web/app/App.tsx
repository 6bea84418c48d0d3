import { type JSX, lazy, Suspense, useEffect, useState } from 'react';
import { LESSONS } from '../lesson/catalogue.ts';
import { LessonView } from '../lesson/LessonView.tsx';
import { visibleScenario } from '../lesson/plan.ts';
import { Icon } from '../ui/Icon.tsx';
import { recall, remember } from '../ui/storage.ts';
import { Tips } from '../ui/Tips.tsx';
import { FrontPage } from './FrontPage.tsx';
import { type Route, useRoute } from './route.ts';

const Playground = lazy(() => import('../playground/Playground.tsx'));

function Page({ route }: { route: Route }): JSX.Element {
  const [handedOver, setHandedOver] = useState<string>();
  if (route.page === 'playground') {
    return (
      <Suspense>
        <Playground initial={handedOver} onOpened={() => setHandedOver(undefined)} />
      </Suspense>
    );
  }
  if (route.page === 'front') return <FrontPage />;
  const lesson = route.page === 'lesson' && LESSONS.get(route.id);
  if (!lesson) {
    return (
      <p className="notice">
        There is no such page. <a href="#/">See the lessons.</a>
      </p>
    );
  }
  const next = [...LESSONS].find(([, { order }]) => order > lesson.order);
  const ending = (
    <nav className="ending" aria-label="What next">
      {next && (
        <a className="button primary" href={`#/lessons/${next[0]}`}>
          Next lesson: {next[1].title}
        </a>
      )}
      <button
        type="button"
        onClick={() => {
          setHandedOver(visibleScenario(lesson));
          location.hash = '#/playground';
        }}
      >
        Change this in the playground
      </button>
    </nav>
  );
  return <LessonView key={route.id} lesson={lesson} ending={ending} />;
}

export function App(): JSX.Element {
  const route = useRoute();
  const [theme, setTheme] = useState(() => recall('theme') ?? 'auto');
  const title =
    route.page === 'lesson'
      ? LESSONS.get(route.id)?.title
      : route.page === 'playground' && 'Playground';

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
        <a className="brand" href="#/">
          mmscope
        </a>
        <nav aria-label="Main">
          <a href="#/lessons" aria-current={route.page === 'lesson' || undefined}>
            Lessons
          </a>
          <a href="#/playground" aria-current={route.page === 'playground' || undefined}>
            Playground
          </a>
        </nav>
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
      <main>
        <Page route={route} />
      </main>
    </Tips>
  );
}
