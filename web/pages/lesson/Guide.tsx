// The words beside the picture: one part of the lesson at a time.
import { type JSX, type ReactNode, useRef } from 'react';
import { type Episode, type Lesson, partsOf } from '../../../lib/lesson/index.ts';
import type { Setup } from '../../../lib/link/index.ts';
import { count } from '../../../lib/text/index.ts';
import { stopIndex } from '../../figure/player/stops.ts';
import type { Player } from '../../figure/player/usePlayer.ts';
import { Script } from '../../figure/Script.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { useBeforePaint } from '../../ui/useBeforePaint.ts';
import { Afterwords, Overview } from './Overview.tsx';
import { Predict } from './Predict.tsx';
import { Prose } from './Prose.tsx';
import type { Chapter } from './plan.ts';
import { TryIt } from './TryIt.tsx';
import { useBackToPicture } from './useBackToPicture.ts';
import type { Progress } from './useProgress.ts';

interface Props {
  readonly lesson: Lesson;
  readonly episode: Episode;
  readonly origin: string | undefined;
  readonly setup: Setup;
  readonly chapters: readonly Chapter[];
  /** Nothing during the introduction. */
  readonly chapter: Chapter | undefined;
  /** Its last step is shown. */
  readonly finished: boolean;
  readonly player: Player;
  readonly progress: Progress;
  /** Shown after the last step. */
  readonly ending: ReactNode;
  onChallenge(): void;
  readonly onPrint: (() => void) | undefined;
}

const goTo = (player: Player, { first }: Chapter): void =>
  player.seek(stopIndex(player.stops, first));

/** An excerpt that stops short of its episode's end has no challenge. */
const endsEpisode = ({ lesson, episode }: Props, chapter: Chapter | undefined): boolean =>
  chapter?.line === partsOf(lesson, episode).at(-1)?.line;

function Contents(props: Props): JSX.Element {
  const { episode, chapters, chapter, player, onChallenge } = props;
  return (
    <nav className="contents" aria-label="Parts of this lesson">
      {chapters.map((it, index) => (
        <button
          key={it.line}
          type="button"
          className={it.last <= player.step && player.passed.length === 0 ? 'done' : ''}
          aria-current={it === chapter}
          aria-label={`Part ${index + 1}: ${it.title}`}
          data-tip={it.title}
          onClick={() => goTo(player, it)}
        >
          {index + 1}
        </button>
      ))}
      {episode.challenge && chapters.some((it) => endsEpisode(props, it)) && (
        <button type="button" aria-label="Challenge" data-tip="The challenge" onClick={onChallenge}>
          <Icon name="flag" />
        </button>
      )}
    </nav>
  );
}

function Introduction({ episode, setup, chapters, progress, onPrint }: Props): JSX.Element {
  return (
    <>
      {Number(setup.goto) > chapters.length && (
        <p className="kept">
          This link asks for part {setup.goto}, but there {chapters.length === 1 ? 'is' : 'are'}{' '}
          only {chapters.length}.
        </p>
      )}
      {episode.question && <h2>{episode.question}</h2>}
      <Prose nodes={episode.introduction} />
      <Overview episode={episode} />
      {chapters.some((it) => progress.answerTo(it) !== undefined) && (
        <p className="kept">
          This browser has kept earlier answers to this lesson.{' '}
          <button type="button" onClick={() => progress.clear(chapters)}>
            Start afresh
          </button>
        </p>
      )}
      {onPrint && (
        <button type="button" className="print" onClick={onPrint}>
          Print as a handout
        </button>
      )}
    </>
  );
}

function Question({
  chapter,
  finished,
  player,
  progress,
}: Props & { chapter: Chapter }): JSX.Element | undefined {
  return (
    chapter.question && (
      <Predict
        key={chapter.line}
        question={chapter.question}
        answer={progress.answerTo(chapter)}
        revealed={finished}
        fixed={finished || progress.isJudged(chapter)}
        awaited={player.passed.length > 0}
        onAnswer={(option) => {
          // One who had leapt past this part, and stops to answer, wants to see it.
          if (player.step > chapter.last) goTo(player, chapter);
          progress.answer(chapter, option);
        }}
        onSkip={progress.isOpen(chapter) && !finished ? () => progress.skip([chapter]) : undefined}
      />
    )
  );
}

function Closing({
  episode,
  chapters,
  chapter,
  player,
  progress,
  ending,
  onChallenge,
}: Props): JSX.Element {
  const skipped = chapters.filter((it) => !progress.hasVisited(it));
  const [missed] = ending && chapter === chapters.at(-1) ? skipped : [];
  return (
    <>
      <Afterwords episode={episode} />
      {missed && (
        <p className="kept">
          To finish this lesson, go through the {count(skipped.length, 'part')} that you skipped.{' '}
          <button type="button" onClick={() => goTo(player, missed)}>
            Go to “{missed.title}”
          </button>
        </p>
      )}
      {chapter === chapters.at(-1) && ending}
      {episode.challenge && (
        <button type="button" className="primary take-challenge" onClick={onChallenge}>
          <Icon name="flag" /> Take the challenge
        </button>
      )}
    </>
  );
}

export function Guide(props: Props): JSX.Element {
  const { lesson, episode, origin, setup, chapters, chapter, finished, player, progress } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const asking = chapter && progress.isOpen(chapter) && !finished;
  const held = player.passed.length > 0;
  const before = chapter && chapters[chapters.indexOf(chapter) - 1];
  const judged = finished && chapter !== undefined && progress.answerTo(chapter) !== undefined;
  useBackToPicture(scroller, held || judged);

  // A new part is read from its top. A question that is waited for comes up to there, and so does a verdict.
  useBeforePaint(() => {
    const stepped = held || (finished && chapter?.first !== chapter?.last);
    const news = stepped
      ? scroller.current?.querySelector<HTMLElement>('.predict, .recap')
      : undefined;
    scroller.current?.scrollTo({
      top: news ? news.offsetTop - 12 : 0,
      behavior: news ? 'auto' : 'instant',
    });
  }, [chapter, finished, held]);

  return (
    <article className="guide">
      <header>
        <h1>{episode.title}</h1>
        {origin && <p className="origin">From {origin}; not built into mmscope.</p>}
        <Contents {...props} />
        <p className={asking ? 'cue asking' : 'cue'}>
          {asking ? 'A question waits below the picture ↓' : 'The lesson is below the picture ↓'}
        </p>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div className="guide-text" ref={scroller} tabIndex={0}>
        {!chapter && <Introduction {...props} />}
        {chapter && (
          <>
            {before && before.episode !== episode && <Prose nodes={episode.introduction} />}
            <h2>{chapter.title}</h2>
            <Prose nodes={chapter.prose} />
            <Script lines={chapter.code} player={player} />
            <TryIt {...{ lesson, chapter, setup, player }} />
            <Question {...props} chapter={chapter} />
          </>
        )}
        {finished && chapter?.recap && (
          <div className="recap">
            <Prose nodes={chapter.recap} />
          </div>
        )}
        {finished && endsEpisode(props, chapter) && <Closing {...props} />}
      </div>
    </article>
  );
}
