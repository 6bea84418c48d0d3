// A student's lines for a challenge: what is typed, what is stored, and what the simulator makes of them.
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { type Attempt, attemptOf, type Judgement, startOf } from '../../../lib/check/index.ts';
import type { Challenge } from '../../../lib/lesson/index.ts';
import type { Problem } from '../../../lib/text/index.ts';
import type { Run } from '../../engine/engine.ts';
import { type RunHandle, useRun } from '../../figure/useRun.ts';
import { fieldsIn, useStored } from '../../ui/storage.ts';
import { type Assignment, store } from './solved.ts';

const TYPING_PAUSE_MS = 500;

export interface Attempting {
  readonly edits: readonly string[];
  setEdits(edits: readonly string[]): void;
  readonly attempt: Attempt;
  readonly handle: RunHandle;
  /** Of the run's scenario, where the picture starts. */
  readonly firstLine: number;
  readonly problems: readonly Problem[];
  /** Nothing until these very lines have run to their end. */
  readonly judgements: readonly Judgement[] | undefined;
  readonly solved: boolean;
}

export function useAttempt(
  key: string,
  challenge: Challenge,
  onSolved?: Assignment['onSolved'],
): Attempting {
  const stored = useStored(key);
  const edits = useMemo(() => {
    const kept = fieldsIn(stored).edits;
    return startOf(challenge).map((start, at) =>
      Array.isArray(kept) ? String(kept[at] ?? start) : start,
    );
  }, [stored, challenge]);
  const attempt = useMemo(() => attemptOf(challenge, edits), [challenge, edits]);
  const [sent, setSent] = useState(() =>
    attempt.refusals.length > 0 ? attemptOf(challenge, []) : attempt,
  );
  /** Half a line breaks the rules, so nothing is said until the typing pauses. */
  const [paused, setPaused] = useState(attempt.scenario);
  useEffect(() => {
    const timer = setTimeout(() => {
      setPaused(attempt.scenario);
      if (attempt.refusals.length === 0) setSent(attempt);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [attempt]);

  const handle = useRun(sent.scenario);
  const { run, status } = handle;
  const [judged, setJudged] = useState<{ run: Run; starts: string; judgements: Judgement[] }>();
  useEffect(() => {
    if (run?.text !== sent.scenario || run.outline.mistake) return;
    const queries = challenge.goals.map(({ query }) => query);
    void run.judge(queries, sent.starts).then((judgements) => {
      if (judgements.length > 0) setJudged({ run, starts: sent.starts.join(), judgements });
    });
  }, [run, sent, challenge]);

  const current = attempt.refusals.length === 0 && attempt.scenario === sent.scenario;
  const fresh =
    current && judged?.run.text === attempt.scenario && judged.starts === attempt.starts.join();
  const judgements = fresh ? judged.judgements : undefined;
  const solved = judgements?.every(({ met }) => met) ?? false;
  const tell = useEffectEvent(() => onSolved?.(edits));
  useEffect(() => {
    if (!solved) return;
    store(key, { solved });
    tell();
  }, [key, solved]);

  const stopped = run?.text === attempt.scenario && run.outline.mistake;
  const mistakes = status.kind === 'invalid' ? status.problems : stopped ? [stopped] : [];
  const problems = current ? mistakes : paused === attempt.scenario ? attempt.refusals : [];
  return {
    edits,
    setEdits: (next) => store(key, { edits: next }),
    attempt,
    handle,
    firstLine: sent.starts[challenge.from - 1] ?? 1,
    problems,
    judgements,
    solved,
  };
}
