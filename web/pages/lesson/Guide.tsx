// The words beside the picture: one part of the lesson at a time.
import { type JSX, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Lesson } from '../../../lib/lesson/index.ts';
import { count } from '../../../lib/text/index.ts';
import { stopIndex } from '../../figure/player/stops.ts';
import type { Player } from '../../figure/player/usePlayer.ts';
import { Script } from '../../figure/Script.tsx';
import { Overview } from './Overview.tsx';
import { Predict } from './Predict.tsx';
import { Prose } from './Prose.tsx';
import type { Chapter } from './plan.ts';
import type { Progress } from './useProgress.ts';

interface Props {
  readonly lesson: Lesson;
  readonly origin: string | undefined;
  readonly chapters: readonly Chapter[];
  /** Nothing during the introduction. */
  readonly chapter: Chapter | undefined;
  readonly player: Player;
  readonly progress: Progress;
  /** Shown after the last step. */
  readonly ending: ((complete: boolean) => ReactNode) | undefined;
}

function Contents({
  chapters,
  chapter,
  player,
}: Pick<Props, 'chapters' | 'chapter' | 'player'>): JSX.Element {
  return (
    <nav className="contents" aria-label="Parts of this lesson">
      {chapters.map((it, index) => (
        <button
          key={it.line}
          type="button"
          className={it.last <= player.step ? 'done' : ''}
          aria-current={it === chapter}
          aria-label={`Part ${index + 1}: ${it.title}`}
          data-tip={it.title}
          onClick={() => player.seek(stopIndex(player.stops, it.first))}
        >
          {index + 1}
        </button>
      ))}
    </nav>
  );
}

function Skipped({ parts, player }: { parts: readonly Chapter[]; player: Player }): JSX.Element {
  return (
    <p className="kept">
      To finish this lesson, go through the {count(parts.length, 'part')} that you skipped.{' '}
      <button
        type="button"
        onClick={() => player.seek(stopIndex(player.stops, parts[0]?.first ?? 0))}
      >
        Go to “{parts[0]?.title}”
      </button>
    </p>
  );
}

export function Guide({
  lesson,
  origin,
  chapters,
  chapter,
  player,
  progress,
  ending,
}: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const finished = chapter !== undefined && player.step >= chapter.last;

  const answer = chapter && progress.answerTo(chapter);
  const skipped = chapters.filter(({ line }) => progress.skipped.some((it) => it.line === line));
  const asking = chapter?.question && answer === undefined && !finished;

  // A new part is read from its top; what appears at a part's end is at the bottom.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the content changes with `chapter`.
  useLayoutEffect(() => {
    scroller.current?.scrollTo({
      top: finished ? scroller.current.scrollHeight : 0,
      behavior: finished ? 'auto' : 'instant',
    });
  }, [chapter, finished]);

  return (
    <article className="guide">
      <header>
        <h1>{lesson.title}</h1>
        {origin && <p className="origin">From {origin}; not built into mmscope.</p>}
        <Contents chapters={chapters} chapter={chapter} player={player} />
        <p className={asking ? 'cue asking' : 'cue'}>
          {asking ? 'A question waits below the picture ↓' : 'The lesson is below the picture ↓'}
        </p>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div className="guide-text" ref={scroller} tabIndex={0}>
        {chapter && <h2>{chapter.title}</h2>}
        <Prose nodes={chapter?.prose ?? lesson.introduction} />
        {!chapter && <Overview lesson={lesson} />}
        {!chapter && progress.anyAnswer && (
          <p className="kept">
            This browser has kept earlier answers to this lesson.{' '}
            <button type="button" onClick={progress.clear}>
              Start afresh
            </button>
          </p>
        )}
        {chapter && <Script lines={chapter.code} player={player} />}
        {chapter?.question && (
          <Predict
            question={chapter.question}
            answer={answer}
            revealed={finished}
            fixed={finished || progress.isJudged(chapter)}
            onAnswer={(option) => progress.answer(chapter, option)}
          />
        )}
        {finished && chapter.recap && (
          <div className="recap">
            <Prose nodes={chapter.recap} />
          </div>
        )}
        {finished && chapter === chapters.at(-1) && ending && (
          <>
            {skipped[0] && <Skipped parts={skipped} player={player} />}
            {ending(skipped.length === 0)}
          </>
        )}
      </div>
    </article>
  );
}
