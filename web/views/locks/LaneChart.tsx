// One machine's lanes on a time axis.
import { type JSX, memo } from 'react';
import { duration } from '../../../lib/text/index.ts';
import { isWait, type Span } from '../../../lib/timeline/index.ts';
import { colourOf } from '../../ui/colours.ts';
import { describeSpan, lookOf, type Range, type Row, spansInSight } from './spans.ts';

/** Spans narrower than this share of the width are pooled. */
const GRAIN = 1 / 300;
/** With more rows than this they are too thin for words. */
const ROOMY_ROWS = 10;
const TALL_ROWS = 6;

interface BarsProps {
  readonly rows: readonly Row[];
  readonly from: number;
  readonly to: number;
}

interface Props extends BarsProps {
  /** The time that the axis calls 0. */
  readonly origin: number;
  readonly now: number;
  onStep(step: number): void;
}

const percent = (share: number): string => `${100 * Math.max(0, Math.min(1, share))}%`;

function Bar({ span, range: [from, to] }: { span: Span; range: Range }): JSX.Element {
  const [start, end] = [Math.max(from, span.from), Math.min(to, span.to)];
  const leads = span.cause === undefined ? '' : ". Click to go to the holder's work";
  return (
    <span
      className={`span is-${lookOf(span)} ${span.pid ? colourOf(span.pid) : ''}`}
      style={{
        left: percent((start - from) / (to - from)),
        width: percent((end - start) / (to - from)),
      }}
      data-step={span.cause ?? span.step}
      data-tip={`${describeSpan(span)}${leads}.`}
    >
      <b>
        {isWait(span) ? `${span.name} ${span.mode === 'spin' ? 'spins' : 'sleeps'}` : span.name}
      </b>
    </span>
  );
}

/** Apart from the cursor, so that a step does not draw them again. */
const Bars = memo(({ rows, from, to }: BarsProps) =>
  rows.map(({ spans }, row) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a row is its place.
    <div className="lane" key={row}>
      {spansInSight(spans, [from, to], (to - from) * GRAIN).map((span) => (
        <Bar key={span.from} span={span} range={[from, to]} />
      ))}
    </div>
  )),
);

export function LaneChart({ rows, from, to, origin, now, onStep }: Props): JSX.Element {
  const every = rows.length > ROOMY_ROWS ? 4 : 1;
  return (
    <div className={`lanes ${every > 1 ? 'thin' : rows.length > TALL_ROWS ? 'low' : ''}`}>
      <div className="lane-names" aria-hidden="true">
        {rows.map(({ title }, row) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row is its place.
          <span key={row}>{row % every === 0 && title}</span>
        ))}
      </div>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the player and "Why this wait?" do the same. */}
      <div
        className="lane-plot"
        role="img"
        aria-label="What each CPU does over time. The player's Tables button gives it in words."
        onClick={({ target }) => {
          const step = (target as HTMLElement).closest<HTMLElement>('.span')?.dataset.step;
          if (step) onStep(Number(step));
        }}
      >
        <Bars rows={rows} from={from} to={to} />
        {now <= to && (
          <div
            className={now < from ? 'future' : 'future now'}
            style={{ left: percent((now - from) / (to - from)) }}
          />
        )}
      </div>
      <div className="lane-axis">
        {[from, (from + to) / 2, to].map((time, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a tick is its place.
          <span key={place}>{duration(Math.round(time - origin))}</span>
        ))}
      </div>
    </div>
  );
}
