import type { CSSProperties, JSX, ReactNode, Ref } from 'react';
import type { Fit } from '../stage/fit.ts';

interface Props {
  readonly ref: Ref<HTMLDivElement>;
  /** Of two machines: the other is in front, where only one has room; this one has nothing to do. */
  readonly behind?: boolean;
  readonly waiting?: boolean | undefined;
  readonly fit: Fit | undefined;
  readonly children: ReactNode;
}

/** A stage's box. It tells the styles how tall its picture is, for layouts that have no room to spare. */
export function StageArea({ ref, fit, behind, waiting, children }: Props): JSX.Element {
  const style = fit && { '--drawn': `${fit.drawnHeight}px`, '--scale': fit.widthScale };
  return (
    <div
      className={`stage-area fitted${behind ? ' behind' : ''}${waiting ? ' idle' : ''}`}
      ref={ref}
      style={style as CSSProperties}
    >
      {children}
    </div>
  );
}
