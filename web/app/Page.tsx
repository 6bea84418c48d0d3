// The page that a route names. A bad link throws, and the boundary around this says why.
import { type JSX, useEffect, useMemo, useRef } from 'react';
import { FOLDER_PATH, type LessonCard } from '../../lib/lesson/index.ts';
import {
  type Attributes,
  noticesOnRoute,
  parseSetup,
  positionOf,
  unpackLink,
} from '../../lib/link/index.ts';
import { fail } from '../../lib/text/index.ts';
import type { Address } from '../figure/address.ts';
import { type Host, HostContext } from '../figure/host.ts';
import { placeOf } from '../figure/player/usePlayer.ts';
import { BenchmarkList } from '../pages/course/BenchmarkCards.tsx';
import { CourseLesson } from '../pages/course/CourseLesson.tsx';
import { FrontPage } from '../pages/course/FrontPage.tsx';
import { useFolder } from '../pages/course/folder.ts';
import { InApp } from '../pages/lesson/Link.tsx';
import { Notices } from '../ui/Notices.tsx';
import { onDemand } from '../ui/onDemand.tsx';
import type { Route } from './route.ts';

const LoadedLesson = onDemand(() => import('../pages/open/LoadedLesson.tsx'));
const OldLink = onDemand(() => import('./OldLink.tsx'));
const Opener = onDemand(() => import('../pages/open/Opener.tsx'));
const Traces = onDemand(() => import('../pages/traces/Traces.tsx'));
const ImportPage = onDemand(() => import('../pages/import/ImportPage.tsx'));
const Glossary = onDemand(() => import('../pages/course/Glossary.tsx'));
const History = onDemand(() => import('../pages/course/History.tsx'));
const Playground = onDemand(() => import('../pages/playground/Playground.tsx'));
const Lab = onDemand(() => import('../pages/lab/LabPage.tsx'));
const OwnBenchmark = onDemand(() => import('../pages/lab/OwnBenchmark.tsx'));
const ExercisePage = onDemand(() => import('../pages/exercises/ExercisePage.tsx'));
const MarksPage = onDemand(() => import('../pages/marks/MarksPage.tsx'));

interface Props {
  readonly route: Route;
  readonly address: Address;
}

const NO_CARDS: readonly LessonCard[] = [];

function Figures({
  route: { page, id },
  address,
  attributes,
}: Props & { attributes: Attributes }): JSX.Element {
  const setup = useMemo(() => parseSetup(attributes), [attributes]);
  const folder = useFolder();
  useEffect(() => {
    address.update(
      page === 'playground' ? { at: attributes.at } : { ...attributes, lesson: id || undefined },
    );
  }, [address, attributes, page, id]);
  // An editor that saves by replacing the file takes it away for a moment.
  const inFolder = useRef(false);
  inFolder.current ||= folder?.some((it) => it.id === id) ?? false;

  if (page === 'playground')
    return (
      <Playground
        scenario={attributes.scenario}
        setup={setup}
        onChange={(change) => address.update(change)}
      />
    );
  if (page === 'open') {
    if (!attributes.src && attributes.scenario === undefined) return <Opener />;
    return <LoadedLesson attributes={attributes} address={address} cards={NO_CARDS} id="" />;
  }
  if (!folder) return <p className="waiting">Loading…</p>;
  if (inFolder.current) {
    const src = `${FOLDER_PATH}${encodeURIComponent(id)}.md`;
    return (
      <LoadedLesson attributes={{ ...attributes, src }} address={address} cards={folder} id={id} />
    );
  }
  return <CourseLesson id={id} setup={setup} />;
}

function FigurePage(props: Props): JSX.Element {
  const {
    address,
    route: { query },
  } = props;
  const { attributes, isOld } = useMemo(() => unpackLink(query), [query]);
  const figures = (own: Attributes): JSX.Element => <Figures {...props} attributes={own} />;
  const host = useMemo<Host>(
    () => ({
      keyboard: document,
      onChange: (player) =>
        address.update({ at: positionOf(player.outline, placeOf(player)), goto: undefined }),
      onChallenge(player) {
        if (address.attributes.goto !== 'challenge') address.branch();
        address.update({ at: positionOf(player.outline, placeOf(player)), goto: 'challenge' });
      },
    }),
    [address],
  );
  return (
    <HostContext value={host}>
      <InApp value={true}>
        {isOld && attributes.scenario ? (
          <OldLink query={query}>{figures}</OldLink>
        ) : (
          figures(attributes)
        )}
      </InApp>
    </HostContext>
  );
}

function Contents(props: Props): JSX.Element {
  const { page, id, query } = props.route;
  if (page === 'unknown')
    fail(undefined, 'there is no such page; if a link led here, it may be cut off');
  if (page === 'glossary' || page === 'timeline')
    return page === 'glossary' ? <Glossary /> : <History />;
  if (page === 'marks') return <MarksPage query={query} />;
  if (page === 'traces') return <Traces />;
  if (page === 'import') return <ImportPage />;
  if (page === 'benchmarks') {
    const { attributes } = unpackLink(query);
    const own = attributes.src || attributes.scenario;
    return own ? (
      <OwnBenchmark attributes={attributes} />
    ) : (
      <BenchmarkList onShown={Lab.prefetch} />
    );
  }
  if (page === 'benchmark') {
    return <Lab id={id} query={query} />;
  }
  if (page === 'exercises') {
    return <ExercisePage query={query} />;
  }
  return page === 'front' ? <FrontPage query={query} /> : <FigurePage {...props} />;
}

export function Page(props: Props): JSX.Element {
  const notices = useMemo(() => noticesOnRoute(props.route), [props.route]);
  return (
    <>
      <Notices lines={notices.map((it) => `In this address, ${it}`)} />
      <Contents {...props} />
    </>
  );
}
