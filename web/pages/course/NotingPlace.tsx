// Notes where the reader is in a lesson, for "Continue where you left off".
import { type JSX, type ReactNode, use, useMemo } from 'react';
import { positionOf } from '../../../lib/link/index.ts';
import { type Host, HostContext } from '../../figure/host.ts';
import { placeOf } from '../../figure/player/usePlayer.ts';
import { notePlace } from './progress.ts';

/** A lesson that was dropped or fetched has no id, so there is no way back to it. */
export function NotingPlace({ id, children }: { id: string; children: ReactNode }): JSX.Element {
  const outer = use(HostContext);
  const host = useMemo<Host>(
    () => ({
      ...outer,
      onChange(player, sentence) {
        outer.onChange(player, sentence);
        notePlace(id, `at=${positionOf(player.outline, placeOf(player))}`);
      },
      onChallenge(player) {
        outer.onChallenge?.(player);
        notePlace(id, `at=${positionOf(player.outline, placeOf(player))}&goto=challenge`);
      },
    }),
    [outer, id],
  );
  return <HostContext value={id ? host : outer}>{children}</HostContext>;
}
