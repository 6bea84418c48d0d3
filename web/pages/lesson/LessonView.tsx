import { type JSX, type ReactNode, use, useEffect, useMemo, useState } from 'react';
import type { Episode, Lesson } from '../../../lib/lesson/index.ts';
import { formatSettings, type Setup } from '../../../lib/link/index.ts';
import { count } from '../../../lib/text/index.ts';
import type { Run } from '../../engine/engine.ts';
import { Figure } from '../../figure/Figure.tsx';
import { HostContext } from '../../figure/host.ts';
import { type Player, placeOf, usePlayer } from '../../figure/player/usePlayer.ts';
import { usePresenting } from '../../figure/presenting.ts';
import { RunNotice } from '../../figure/RunNotice.tsx';
import { picturesOf } from '../../figure/usePictures.ts';
import { useRun } from '../../figure/useRun.ts';
import { onDemand } from '../../ui/onDemand.tsx';
import { Guide } from './Guide.tsx';
import { InApp } from './Link.tsx';
import { type Chapter, planLesson } from './plan.ts';
import { usePrinter } from './usePrinter.ts';
import { useProgress, useVisit } from './useProgress.ts';

const Challenge = onDemand(() => import('./Challenge.tsx'));
const Race = onDemand(() => import('./race/Race.tsx'));
const Poll = onDemand(() => import('./Poll.tsx'));
const Handout = onDemand(() => import('./Handout.tsx'));

interface Props {
  readonly lesson: Lesson;
  /** Shown by itself. Otherwise the lesson and its sequels play one after the other. */
  readonly alone?: Episode | undefined;
  /** Where it came from, unless it is one of ours. */
  readonly origin?: string | undefined;
  readonly setup: Setup;
  /** Told whether the reader has been to every part, and to the end. */
  ending?(episode: Episode, complete: boolean): ReactNode;
  onEpisode?(episode: Episode): void;
  /** The reader has begun to step, so will probably come to the ending. */
  onUnderWay?(): void;
}

/** By then the first step's motion is over. */
const UNDER_WAY_MS = 700;

/** What to say in place of the step's own sentence, if anything. */
function summaryOf(
  { passed, step, index, seen }: Player,
  chapter: Chapter | undefined,
  presenting: boolean,
): string | undefined {
  if (passed.length > 0 && presenting) return 'What will happen? Predict, and then step on to see.';
  if (passed.length > 0) {
    const [what, them] =
      passed.length > 1
        ? [`answers to ${count(passed.length, 'question')}`, 'them']
        : ['answer', 'it'];
    return `The picture waits here, or it would show the ${what}. Make your prediction, or press Next step to skip ${them}.`;
  }
  if (seen !== index)
    return 'This is a look ahead. Press Next step to see how the picture comes about.';
  if (!chapter && step > 0)
    return 'The picture starts where an earlier lesson stopped. Press Next step to go on.';
  return chapter?.pace === 'part' && chapter.code.length > 2
    ? 'All the lines of this part have now run. The picture shows the result.'
    : undefined;
}

function RunningLesson(props: Props & { run: Run }): JSX.Element {
  const { lesson, alone, origin, setup, ending, onEpisode, onUnderWay, run } = props;
  const { outline } = run;
  const plan = useMemo(
    () => planLesson(lesson, outline, setup, alone),
    [lesson, outline, setup, alone],
  );
  const { chapters } = plan;
  const [step, setStep] = useState(plan.opening);
  const [challenged, setChallenged] = useState(setup.goto === 'challenge');
  const progress = useProgress(lesson);
  // In a lecture each question ahead is put to the hall, whatever this browser has answered before.
  const presenting = usePresenting();
  const [polled, setPolled] = useState<number>();
  if (presenting ? step < (polled ?? Number.POSITIVE_INFINITY) : polled !== undefined)
    setPolled(presenting ? step : undefined);
  const questions = useMemo(
    () =>
      chapters.filter((it) =>
        polled === undefined
          ? setup.guide && progress.isOpen(it)
          : it.question && it.first >= polled,
      ),
    [chapters, polled, setup, progress],
  );
  const player = usePlayer({
    ...plan,
    outline,
    step,
    onStep(to) {
      setStep(to);
      setChallenged(false);
    },
    questions,
    onSkip(passed) {
      progress.skip(chapters.filter((it) => passed.includes(it)));
      if (presenting) setPolled(step);
    },
  });
  const reached = placeOf(player);
  const chapter = chapters.findLast(({ first }) => first <= reached);
  const finished = chapter !== undefined && reached >= chapter.last;
  const staged = chapter ?? chapters[0];
  const episode = staged?.episode ?? lesson;
  const complete =
    chapters.every(progress.hasVisited) && chapters.slice(-1).every(progress.hasSeenEnd);
  // An embed has no ending to earn, so it stores nothing until its reader has answered.
  const noted = ending !== undefined || chapters.some((it) => progress.answerTo(it) !== undefined);
  useVisit(lesson, setup.guide && noted ? chapter : undefined, finished);

  const challenge = challenged ? episode.challenge : undefined;
  const Task = challenge?.safeguard ? Race : Challenge;
  const host = use(HostContext);
  useEffect(() => {
    if (challenge) host.onChallenge?.(player);
  });
  useEffect(() => onEpisode?.(episode), [onEpisode, episode]);
  const moved = step !== plan.opening;
  useEffect(() => {
    const timer = moved && onUnderWay ? setTimeout(onUnderWay, UNDER_WAY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [moved, onUnderWay]);
  const printer = usePrinter(use(InApp));
  const titles = setup.compare || formatSettings(setup.settings) ? undefined : lesson.sides;

  return (
    <>
      {challenge ? (
        <Task key={episode.line} {...{ episode, challenge }} onLeave={() => setChallenged(false)}>
          {ending?.(episode, complete)}
        </Task>
      ) : (
        <div className={setup.guide ? 'workspace lesson' : 'workspace bare'}>
          {setup.guide && (
            <Guide
              {...{ lesson, episode, origin, setup, chapters, chapter, finished, player, progress }}
              ending={ending?.(episode, complete)}
              onChallenge={() => setChallenged(true)}
              onPrint={printer.print}
            />
          )}
          {staged && (
            <Figure
              {...{ run, player, titles }}
              views={staged.views}
              summary={setup.guide || chapter ? summaryOf(player, chapter, presenting) : undefined}
              range={[staged.first, staged.last]}
              stretches={chapters}
            />
          )}
          {presenting && chapter && (finished || player.passed.length > 0) && (
            <Poll key={chapter.line} {...{ chapter, player }} />
          )}
        </div>
      )}
      {printer.prepared && <Handout {...{ run, chapters, titles, printer }} />}
    </>
  );
}

export function LessonView(props: Props): JSX.Element {
  // They arrive while the scenario runs.
  for (const { views } of props.lesson.parts) picturesOf(props.setup.views ?? views).start();
  const handle = useRun(
    props.lesson.scenario,
    props.setup.settings,
    props.setup.compare ?? props.lesson.compare,
    props.setup.compare ? 'older' : props.lesson.left,
  );
  return (
    <>
      <RunNotice handle={handle} />
      {handle.run && <RunningLesson {...props} run={handle.run} />}
    </>
  );
}
