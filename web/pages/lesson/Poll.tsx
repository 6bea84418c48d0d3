// A part's question, large enough for a lecture hall: before its steps, and again with its answer after them.
import { type JSX, useState } from 'react';
import type { Player } from '../../figure/player/usePlayer.ts';
import { Script } from '../../figure/Script.tsx';
import { Predict } from './Predict.tsx';
import type { Chapter } from './plan.ts';

/** A longer script would push the answers off the screen. */
const MOST_LINES = 5;

export default function Poll({
  chapter,
  player,
}: {
  chapter: Chapter;
  player: Player;
}): JSX.Element | undefined {
  const [answer, onAnswer] = useState<number>();
  const revealed = player.passed.length === 0;
  return (
    chapter.question && (
      <div className="poll">
        {!revealed && chapter.code.length <= MOST_LINES && (
          <Script lines={chapter.code} player={player} />
        )}
        <Predict
          question={chapter.question}
          {...{ answer, revealed, onAnswer }}
          fixed={revealed}
          awaited={false}
          onSkip={undefined}
        />
      </div>
    )
  );
}
