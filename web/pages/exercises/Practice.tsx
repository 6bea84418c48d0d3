// Endless questions, of the chosen kinds in turn.
import { type JSX, type ReactNode, use, useEffect, useMemo, useState } from 'react';
import type { Catalogue, KindId, Slot } from '../../../lib/exercise/index.ts';
import { isTask, judge, type Question } from '../../../lib/exercise/index.ts';
import { HostContext } from '../../figure/host.ts';
import { freshSeed, type Practised, recallPractice, rememberPractice } from './progress.ts';
import { Sheet } from './Sheet.tsx';
import { useResult } from './useResult.ts';

interface Props {
  /** At least one. */
  readonly kinds: readonly KindId[];
  /** More to do once a question is answered. */
  more?(question: Question): ReactNode;
  readonly catalogue: Catalogue;
}

const tallyOf = ({ kinds }: Practised, kind: KindId) => kinds[kind] ?? { answered: 0, right: 0 };

export function Practice({ kinds, more, catalogue }: Props): JSX.Element | null {
  const [practised, setPractised] = useState(
    () => recallPractice() ?? { seed: freshSeed(), kinds: {} },
  );
  const slotFor = (kind = kinds[0] as KindId): Slot => ({
    kind,
    number: tallyOf(practised, kind).answered + 1,
  });
  const [turn, setTurn] = useState(() => ({ slot: slotFor(), summoned: false }));
  if (!kinds.includes(turn.slot.kind)) setTurn({ slot: slotFor(), summoned: false });
  const [last, setLast] = useState<{ question: Question; given: string }>();
  const [draft, setDraft] = useState<{ question: Question; text: string }>();
  const { seed } = practised;
  const question = useResult(
    useMemo(() => catalogue.make(seed, turn.slot), [catalogue, seed, turn]),
  );

  const { onExercises } = use(HostContext);
  useEffect(() => void (question && onExercises?.()), [question, onExercises]);
  if (!question || isTask(question)) return null;
  const { kind } = question;
  const { answered, right } = tallyOf(practised, kind);

  function answer(asked: Question, given: string): void {
    const tally = {
      answered: answered + 1,
      right: right + Number(judge(asked, given) === 'right'),
    };
    const next = { seed, kinds: { ...practised.kinds, ...recallPractice()?.kinds, [kind]: tally } };
    rememberPractice(next);
    setPractised(next);
    setLast({ question: asked, given });
  }

  return (
    <Sheet
      key={question.id}
      question={question}
      label={answered > 0 ? `Practice · ${right} of ${answered} right in this kind` : 'Practice'}
      given={last?.question === question ? last.given : undefined}
      summoned={turn.summoned && turn.slot.kind === kind && turn.slot.number === question.number}
      draft={draft?.question === question ? draft.text : ''}
      onDraft={(text) => setDraft({ question, text })}
      onAnswer={(given) => answer(question, given)}
    >
      <button
        type="button"
        className="primary"
        onClick={() => setTurn({ slot: slotFor(kinds[kinds.indexOf(kind) + 1]), summoned: true })}
      >
        Next question
      </button>
      {more?.(question)}
    </Sheet>
  );
}
