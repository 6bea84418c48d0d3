// What a lesson is for, what it needs and how long it takes, under its introduction.
import type { JSX } from 'react';
import { lessonTitle } from '../../../lib/course/index.ts';
import type { Lesson } from '../../../lib/lesson/index.ts';
import { count } from '../../../lib/text/index.ts';
import { Link } from './Link.tsx';

export function Overview({ lesson }: { lesson: Lesson }): JSX.Element | null {
  const { minutes, era } = lesson;
  const [aims, needs] = [[...new Set(lesson.aims)], [...new Set(lesson.needs)]];
  const facts = [minutes && `About ${count(minutes, 'minute')}`, era].filter(Boolean);
  if (aims.length + needs.length + facts.length === 0) return null;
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
      <p>{facts.join(' · ')}</p>
    </div>
  );
}
