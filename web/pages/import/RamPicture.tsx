// RAM as one length, and under it each part at its own place in that length.
import { cumsum, groups, sum } from 'd3-array';
import type { CSSProperties, JSX } from 'react';
import { lessonTitle } from '../../../lib/course/index.ts';
import { FATES, type Ram } from '../../../lib/import/index.ts';
import { bytes } from '../../../lib/text/index.ts';

export const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;

export function RamPicture({
  ram: { parts, swap, total },
  name = 'RAM',
  heading: Heading = 'h3',
}: {
  ram: Ram;
  name?: string;
  heading?: 'h3' | 'h4';
}): JSX.Element {
  const whole = Math.max(
    total,
    sum(parts, ({ size }) => size),
  );
  const ends = cumsum(parts, ({ size }) => size);
  const placed = parts.map((it, at) => ({ ...it, from: (ends[at] ?? 0) - it.size }));
  const place = (from: number, size: number): CSSProperties => ({
    left: share(from, whole),
    width: share(size, whole),
  });
  return (
    <div className="ram">
      <div className="ram-row whole">
        <p>
          <strong>{name}</strong> <b>{bytes(total)}</b>
        </p>
        <div className="length" aria-hidden="true">
          {placed.map(({ name: key, fate, from, size }) => (
            <i key={key} className={fate} style={place(from, size)} />
          ))}
        </div>
      </div>
      {groups(placed, ({ fate }) => fate).map(([fate, own]) => (
        <section key={fate} aria-label={FATES[fate]} className={fate}>
          <Heading>
            {FATES[fate]}: {bytes(sum(own, ({ size }) => size))}
          </Heading>
          {own.map(({ name: key, about, lesson, from, size }) => (
            <div key={key} className="ram-row">
              <p>
                <a href={`#/lessons/${lesson}`} title={`Lesson: ${lessonTitle(lesson)}`}>
                  {key}
                </a>{' '}
                <b>{bytes(size)}</b>
                <small>{about}</small>
              </p>
              <div className="length" aria-hidden="true">
                <i className={fate} style={place(from, size)} />
              </div>
            </div>
          ))}
        </section>
      ))}
      {swap && (
        <div className="ram-row whole">
          <p>
            <a href="#/lessons/swap-and-oom">Swap</a>{' '}
            <b>
              {swap.total > 0
                ? `${bytes(swap.total - swap.free)} used of ${bytes(swap.total)}`
                : 'none'}
            </b>
          </p>
          {swap.total > 0 && (
            <div
              className="length"
              aria-hidden="true"
              style={{ width: share(Math.min(swap.total, whole), whole) }}
            >
              <i className="swap" style={{ width: share(swap.total - swap.free, swap.total) }} />
            </div>
          )}
        </div>
      )}
    </div>
  );
}
