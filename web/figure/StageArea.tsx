import type { CSSProperties, JSX, ReactNode, Ref } from 'react';
import type { View } from '../../lib/lesson/index.ts';
import type { Fit } from '../stage/fit.ts';
import { heightOf } from '../views/index.ts';

interface Props {
  readonly ref: Ref<HTMLDivElement>;
  readonly views: readonly View[];
  readonly fit: Fit | undefined;
  readonly children: ReactNode;
}

/** A stage's box. It tells the styles how tall its picture is, for layouts that have no room to spare. */
export function StageArea({ ref, views, fit, children }: Props): JSX.Element {
  const style = fit && { '--drawn': `${fit.drawnHeight}px`, '--scale': fit.widthScale };
  return (
    <div className={`stage-area ${heightOf(views)}`} ref={ref} style={style as CSSProperties}>
      {children}
    </div>
  );
}
