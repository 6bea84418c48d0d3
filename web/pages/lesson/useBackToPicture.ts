// On a phone the guide is below the picture, so a question or a verdict pushes that off the screen.
import { type RefObject, use, useRef } from 'react';
import { useBeforePaint } from '../../ui/useBeforePaint.ts';
import { InApp } from './Link.tsx';

/** Brings the picture back once the guide no longer `pushes`. An embed never moves its host's page. */
export function useBackToPicture(guide: RefObject<HTMLElement | null>, pushes: boolean): void {
  const [inApp, pushed] = [use(InApp), useRef(false)];
  useBeforePaint(() => {
    // The keyboard's place must stay in sight.
    const back =
      inApp && pushed.current && !pushes && !guide.current?.querySelector(':focus-visible');
    pushed.current = pushes;
    if (back)
      guide.current
        ?.closest('.workspace')
        ?.querySelector('.stage')
        ?.scrollIntoView({ block: 'nearest' });
  }, [pushes]);
}
