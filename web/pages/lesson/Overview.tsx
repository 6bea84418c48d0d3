// What a lesson is for, what it needs and how long it takes; and what it adds at its end.
import type { JSX } from 'react';
import { lessonTitle } from '../../../lib/course/index.ts';
import type { Episode } from '../../../lib/lesson/index.ts';
import { count } from '../../../lib/text/index.ts';
import { Link } from './Link.tsx';
import { Prose } from './Prose.tsx';

export function Overview({ episode }: { episode: Episode }): JSX.Element | null {
  const { minutes, era, reading } = episode;
  const [aims, needs] = [[...new Set(episode.aims)], [...new Set(episode.needs)]];
  const facts = [minutes && `About ${count(minutes, 'minute')}`, era].filter(Boolean);
  if (aims.length + needs.length + reading.length + facts.length === 0) return null;
  return (
    <div className="overview">
      {aims.length > 0 && <strong>You will be able to</strong>}
      <ul>
        {aims.map((aim) => (
          <li key={aim}>{aim}</li>
        ))}
      </ul>
      {needs.length > 0 && <strong>Read first</strong>}
      <ul>
        {needs.map((id) => (
          <li key={id}>
            <Link to={`#/lessons/${encodeURIComponent(id)}`}>{lessonTitle(id) ?? id}</Link>
          </li>
        ))}
      </ul>
      {reading.length > 0 && <p>Chapters: {reading.join('; ')}</p>}
      <p>{facts.join(' · ')}</p>
    </div>
  );
}

export function Afterwords({ episode }: { episode: Episode }): JSX.Element[] {
  return episode.afterwords.map(({ title, prose }) => (
    <div key={title} className="afterword">
      <h3>{title}</h3>
      <Prose nodes={prose} />
    </div>
  ));
}
