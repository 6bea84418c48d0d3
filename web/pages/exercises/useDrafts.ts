// What has been typed and not yet checked. It outlasts a reload of the tab, but not a change of student.
import { useEffect, useState } from 'react';
import type { Answers } from '../../../lib/exercise/index.ts';
import { fieldsIn, recall, rememberInTab } from '../../ui/storage.ts';
import { isBlank, type Work } from './works.ts';

export function useDrafts(seed: string, work: Work): [Answers, (drafts: Answers) => void] {
  const [key, whose] = [`typed.${seed}`, isBlank(work) ? '' : work.id];
  const [drafts, setDrafts] = useState(() => {
    const kept = fieldsIn(recall(key));
    return kept.whose === whose ? (kept.drafts as Answers) : {};
  });
  // The next student's work comes a moment before their questions do, and these are not theirs.
  const [typist] = useState(work.id);
  const isOwn = typist === work.id;
  useEffect(() => {
    if (isOwn && Object.keys(drafts).length > 0)
      rememberInTab(key, JSON.stringify({ whose, drafts }));
  }, [key, whose, drafts, isOwn]);
  return [drafts, setDrafts];
}
