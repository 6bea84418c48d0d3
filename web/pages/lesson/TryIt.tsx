// The way from a lesson's step to the playground, and back.
import { type JSX, use, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Lesson } from '../../../lib/lesson/index.ts';
import { formatSettings, packLink, positionOf, type Setup } from '../../../lib/link/index.ts';
import type { Player } from '../../figure/player/usePlayer.ts';
import { fieldsIn, recall, rememberInTab } from '../../ui/storage.ts';
import { InApp } from './Link.tsx';
import { type Chapter, visibleScenario } from './plan.ts';

const WAY_BACK = 'way-back.1';

interface Props {
  readonly lesson: Lesson;
  readonly chapter: Chapter;
  readonly setup: Setup;
  readonly player: Player;
}

export function TryIt({ lesson, chapter, setup, player }: Props): JSX.Element | false {
  // Packing the link takes a tenth of a frame, so it waits until the reader comes near.
  const [near, setNear] = useState(false);
  const approach = (): void => flushSync(() => setNear(true));
  const link =
    near &&
    packLink({
      scenario: visibleScenario(lesson, chapter),
      settings: formatSettings(setup.settings),
      compare: formatSettings(setup.compare ?? lesson.compare ?? {}),
      views: chapter.views.join(' '),
      at: positionOf(player.outline, player.stops[player.seen] ?? 0),
    });
  const { title } = chapter.episode;
  return (
    use(InApp) && (
      <a
        className="try-it"
        href={link ? `#/playground?${link}` : '#/playground'}
        onPointerEnter={approach}
        onFocus={() => setNear(true)}
        data-tip="Open this step in the playground, where you can change the lines"
        onClick={() => {
          approach();
          rememberInTab(WAY_BACK, JSON.stringify({ title, hash: location.hash }));
        }}
      >
        Try it yourself
      </a>
    )
  );
}

export function WayBack(): JSX.Element | false {
  const { title, hash } = fieldsIn(recall(WAY_BACK));
  return (
    String(hash).startsWith('#/') && (
      <a className="way-back" href={String(hash)}>
        ← Back to the lesson: {String(title)}
      </a>
    )
  );
}
