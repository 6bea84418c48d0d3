// The inside of an element. It only chooses between the app's own components.

import { type JSX, useEffect, useMemo, useState } from 'react';
import { readSources, spellSources } from '../../lib/exercise/index.ts';
import { type Attributes, parseSetup, THEMES } from '../../lib/link/index.ts';
import { InputError } from '../../lib/text/index.ts';
import { type Host, HostContext } from '../figure/host.ts';
import { ScenarioView } from '../figure/ScenarioView.tsx';
import { Exercises } from '../pages/exercises/Exercises.tsx';
import { useResult } from '../pages/exercises/useResult.ts';
import { Lab } from '../pages/lab/Lab.tsx';
import { LessonView } from '../pages/lesson/LessonView.tsx';
import { fetchSource } from '../pages/open/source.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { Notices } from '../ui/Notices.tsx';
import { OnProblems, ProblemList } from '../ui/Problems.tsx';
import { Tips } from '../ui/Tips.tsx';
import { type Content, loadContent } from './content.ts';

type Loading = { readonly content: Content } | { readonly error: unknown };

function Loaded({ attributes }: { attributes: Attributes }): JSX.Element {
  const setup = useMemo(() => parseSetup(attributes), [attributes]);
  const [loading, setLoading] = useState<Loading>();
  useEffect(() => {
    const abort = new AbortController();
    loadContent(attributes, abort.signal).then(
      (content) => setLoading({ content }),
      (error) => setLoading({ error }),
    );
    return () => abort.abort();
  }, [attributes]);
  if (!loading) return <p className="waiting">Loading…</p>;
  if ('error' in loading) throw loading.error;
  const { content } = loading;
  if ('benchmark' in content) return <Lab {...content} />;
  return 'lesson' in content ? (
    <LessonView {...content} setup={setup} />
  ) : (
    <ScenarioView text={content.scenario} setup={setup} />
  );
}

/** With exercises, `src` names the instructor's own questions, and may name several. */
function OwnExercises({ attributes }: { attributes: Attributes }): JSX.Element {
  const { src = '', questions, exercises } = attributes;
  const loaded = useResult(
    useMemo(async () => {
      const files = await Promise.all(
        src
          .split(/\s+/)
          .filter(Boolean)
          .map(async (it) => [it, (await fetchSource(it, new AbortController().signal)).text]),
      );
      return {
        questions: spellSources({ ...readSources(questions), ...Object.fromEntries(files) }),
      };
    }, [src, questions]),
  );
  return loaded ? (
    <Exercises {...attributes} {...loaded} kinds={exercises} />
  ) : (
    <p className="waiting">Loading…</p>
  );
}

interface Props {
  /** The figure starts afresh whenever this changes. */
  readonly generation: number;
  readonly attributes: Attributes | InputError;
  readonly notices: readonly string[];
  readonly theme: string | undefined;
  readonly host: Host;
}

export function Embed({ generation, attributes, notices, theme, host }: Props): JSX.Element {
  const known = THEMES.find((it) => it === theme?.trim().toLowerCase()) ?? 'auto';
  return (
    <HostContext value={host}>
      <OnProblems value={host.onProblems}>
        <Tips className={`mmscope embed theme-${known}`}>
          <Notices lines={notices} />
          <Boundary key={generation}>
            {attributes instanceof InputError ? (
              <ProblemList problems={attributes.problems} />
            ) : attributes.exercises !== undefined ? (
              <OwnExercises attributes={attributes} />
            ) : (
              <Loaded attributes={attributes} />
            )}
          </Boundary>
        </Tips>
      </OnProblems>
    </HostContext>
  );
}
