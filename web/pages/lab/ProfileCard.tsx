// A profile: for each design, a table of the kernel's functions with a bar in each row.
import type { JSX } from 'react';
import type { Design } from '../../../lib/benchmark/index.ts';
import {
  abridge,
  type ProfileResult,
  type Slice,
  sliceCells,
} from '../../../lib/benchmark/index.ts';
import { withTerms } from '../../narration/Terms.tsx';
import { hueOf } from './line-styles.ts';
import { Mark } from './Mark.tsx';

interface RowProps {
  readonly slice: Slice;
  /** The seconds of a full bar. Only a function has one. */
  readonly scale?: number;
  readonly lit?: boolean;
}

function Row({ slice, scale, lit }: RowProps): JSX.Element {
  const [rank, name, time, share] = sliceCells(slice);
  return (
    <tr className={lit ? 'lit' : undefined}>
      <td>{rank}</td>
      <th scope="row">
        {scale === undefined ? (
          name
        ) : (
          <>
            <code>{lit ? <mark>{name}</mark> : name}</code>
            <span className="meter" style={{ width: `${(100 * slice.seconds) / (scale || 1)}%` }} />
          </>
        )}
      </th>
      <td>{time}</td>
      <td>{share}</td>
    </tr>
  );
}

function Column({ profile, design }: { profile: ProfileResult; design: Design }): JSX.Element {
  const { rankings, highlight, title } = profile;
  const ranking = rankings.find((it) => it.design.id === design.id);
  if (!ranking) return <p className="waiting">No figures yet</p>;
  const { shown, rest } = abridge(profile, ranking);
  // All designs share one scale, so that their bars can be compared.
  const scale = Math.max(...rankings.map(({ functions }) => functions[0]?.seconds ?? 0));
  return (
    <table aria-label={`${title}: ${design.label}`}>
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Kernel function</th>
          <th scope="col">Time</th>
          <th scope="col">Share</th>
        </tr>
      </thead>
      <tbody>
        {shown.map((slice) => (
          <Row key={slice.name} slice={slice} scale={scale} lit={slice.name === highlight} />
        ))}
        {rest && <Row slice={rest} />}
      </tbody>
      <tfoot>
        <Row slice={ranking.user} />
      </tfoot>
    </table>
  );
}

interface Props {
  readonly profile: ProfileResult;
  readonly designs: readonly Design[];
}

export function ProfileCard({ profile, designs }: Props): JSX.Element {
  return (
    <section className="lab-chart wide lab-profile" aria-label={profile.title}>
      <header>
        <h2>{profile.title}</h2>
        <Mark kind="modelled" />
        <p>{withTerms(profile.about)}</p>
      </header>
      <div className="lab-panels">
        {designs.map((design, index) => (
          <div key={design.id} className={`lab-panel ${hueOf(index)}`}>
            <h3>{design.label}</h3>
            <Column profile={profile} design={design} />
          </div>
        ))}
      </div>
    </section>
  );
}
