// One student's answers to homework: kept, marked, and told to the host.
import { use, useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { Catalogue, Homework } from '../../../lib/exercise/index.ts';
import {
  type Answers,
  isSettled,
  type Mark,
  Marker,
  parseState,
  type Saved,
  scoreOf,
  toSaved,
} from '../../../lib/exercise/index.ts';
import { HostContext } from '../../figure/host.ts';
import { isLasting, useStored } from '../../ui/storage.ts';
import { useResult } from './useResult.ts';
import {
  blankWork,
  isBlank,
  isSameStudent,
  keyOf,
  parseWorks,
  recallWorks,
  rememberWork,
  type Work,
  workIn,
} from './works.ts';

export interface Standing {
  /** The id of the work that these are of. */
  readonly id: string;
  readonly marks: readonly Mark[];
  /** Only the answers that are right or wrong, to this homework's questions. */
  readonly saved: Saved;
}

export interface HomeworkHandle {
  readonly marker: Marker;
  /** Nothing until the answers that were kept have been marked. */
  readonly standing: Standing | undefined;
  readonly work: Work;
  /** The other students' that this browser keeps. */
  readonly others: readonly Work[];
  /** It was found in the browser, and may be anybody's, so the host has been told nothing of it. */
  readonly unclaimed: boolean;
  /** False if it will be lost with this tab. */
  readonly lasting: boolean;
  /** Makes this the student's own work, with these first answers added. */
  adopt(work: Work, answers?: Answers): void;
  /** The same for a file, which joins the work of its student if the browser has any. */
  load(saved: Saved): void;
}

async function standingOf(marker: Marker, homework: Homework, work: Work): Promise<Standing> {
  const marks = await marker.mark(homework, work.answers);
  const settled = marks.filter(({ verdict }) => isSettled(verdict));
  const answers = Object.fromEntries(settled.map(({ id, given }) => [id, given ?? '']));
  return { id: work.id, marks, saved: toSaved(homework, work.name.trim(), answers) };
}

const isCopyOf = (work: Work, { name, answers }: Saved): boolean =>
  work.name.trim() === name &&
  Object.keys({ ...work.answers, ...answers }).every((id) => work.answers[id] === answers[id]);

export function useHomework(homework: Homework, catalogue: Catalogue): HomeworkHandle {
  const { seed } = homework;
  const host = use(HostContext);
  const marker = useMemo(() => new Marker(seed, catalogue), [seed, catalogue]);
  const text = useStored(keyOf(seed));
  const kept = useMemo(() => parseWorks(text), [text]);
  // The app follows its other tabs from student to student. A host grades one student, so an
  // embed stays with the work that is known to be theirs.
  const [claimed, setClaimed] = useState(() =>
    isBlank(workIn(kept, kept.current)) ? kept.current : undefined,
  );
  const id = (host.onScore && claimed) || kept.current;
  const work = useMemo(() => workIn(kept, id), [kept, id]);
  const unclaimed = host.onScore !== undefined && claimed === undefined;
  const [loads, setLoads] = useState(0);
  const standing = useResult(
    useMemo(() => standingOf(marker, homework, work), [marker, homework, work]),
  );

  function keep(next: Work): void {
    rememberWork(seed, next);
    setClaimed(next.id);
  }

  /** The first answer counts, and another tab may have given it. One that cannot be read is none. */
  function adopt({ id: target, name }: Work, added: Answers = {}): void {
    const earlier = { ...workIn(recallWorks(seed), target).answers };
    for (const mark of standing?.id === target ? standing.marks : [])
      if (mark.given === earlier[mark.id] && !isSettled(mark.verdict)) delete earlier[mark.id];
    keep({ id: target, name, answers: { ...added, ...earlier } });
  }

  // A host knows who the student is, so its state stands alone, whatever the browser has.
  const loadFromHost = useEffectEvent((state: unknown) => {
    const saved = parseState(state, seed);
    const copy = recallWorks(seed).works.find((it) => isCopyOf(it, saved));
    keep(copy ?? { ...blankWork(), name: saved.name, answers: saved.answers });
    setLoads((count) => count + 1);
  });
  const announce = useEffectEvent(async () => {
    const told = unclaimed ? await standingOf(marker, homework, blankWork()) : standing;
    if (!told) return;
    host.onExercises?.((state) => loadFromHost(state));
    host.onScore?.({ ...scoreOf(told.marks), state: structuredClone(told.saved) });
  });
  // A name is no news for the host until the next answer.
  const news = standing?.id === id && JSON.stringify([loads, unclaimed || standing.saved.answers]);
  useEffect(() => void (news && announce()), [news]);

  return {
    marker,
    standing,
    work,
    others: kept.works.filter((it) => it.id !== id),
    unclaimed: unclaimed && !isBlank(work),
    lasting: isLasting(keyOf(seed)),
    adopt,
    load(saved) {
      const { works } = recallWorks(seed);
      const own = [work, ...works].find((it) => isSameStudent(it, saved) || isCopyOf(it, saved));
      adopt(own ?? { ...blankWork(), name: saved.name }, saved.answers);
    },
  };
}
