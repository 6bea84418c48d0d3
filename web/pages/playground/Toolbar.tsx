// Above the playground's picture: what can be done to the selection, and which views are on.
import { type JSX, useEffect, useState } from 'react';
import type { View } from '../../../lib/lesson/index.ts';
import type { Run } from '../../engine/engine.ts';
import { ViewToggles } from '../../figure/ViewToggles.tsx';
import type { Node } from '../../stage/scene.ts';
import { viewsDrawn } from '../../views/index.ts';
import { actionsFor } from './actions.ts';

interface Props {
  readonly run: Run;
  readonly selected: Node | undefined;
  /** False while the editor holds something other than what the picture shows. */
  readonly upToDate: boolean;
  readonly views: readonly View[];
  onViews(views: View[]): void;
  onAction(line: string): void;
}

/** A line is added at the scenario's end, so its process must still be alive there. */
function useAliveAtEnd(run: Run, pid: number | undefined): boolean {
  const [gone, setGone] = useState<{ run: Run; pid: number }>();
  useEffect(() => {
    if (pid === undefined) return;
    const request = { views: [], columns: 0, pin: { pid } };
    void run.snapshots([run.outline.kinds.length - 1], request).then(([last]) => {
      if (last?.pinIsGone) setGone({ run, pid });
    });
  }, [run, pid]);
  return gone?.run !== run || gone.pid !== pid;
}

function Actions({ run, selected, upToDate, views, onAction }: Props): JSX.Element {
  const actions = actionsFor(selected, run.text);
  const alive = useAliveAtEnd(run, selected?.pid);
  if (!upToDate) return <p>The picture is of the last scenario that ran.</p>;
  if (actions.length === 0 && !viewsDrawn(views).includes('memory'))
    return <p>Turn on the Memory view to act on pages and processes.</p>;
  if (actions.length === 0) return <p>Click a page or a process to act on it.</p>;
  if (!alive) return <p>This process has exited by the end of the scenario.</p>;
  return (
    <>
      {actions.map(({ label, line }) => (
        <button
          key={label}
          type="button"
          className="primary"
          data-tip={`Adds the line: ${line}`}
          onClick={() => onAction(line)}
        >
          {label}
        </button>
      ))}
    </>
  );
}

export function Toolbar(props: Props): JSX.Element {
  const { views, onViews } = props;
  return (
    <div className="toolbar">
      <ViewToggles views={views} onViews={onViews} />
      <div className="actions">
        <Actions {...props} />
      </div>
    </div>
  );
}
