// The timeline of 2004 to 2012.
import type { JSX } from 'react';
import { COURSE, PATCHES } from '../../../lib/course/index.ts';
import { Links, Story } from './Story.tsx';

export default function History(): JSX.Element {
  return (
    <div className="front list">
      <h1>Five patches, 2004 to 2012</h1>
      <p>
        The ideas and the published figures in this course are their authors'; the model and its
        mistakes are ours.
      </p>
      <ol className="history">
        {PATCHES.map((patch) => (
          <li key={patch.title}>
            <span>{patch.date}</span>
            <h2>{patch.title}</h2>
            <p>
              {patch.author}, in {patch.place}
            </p>
            <Story patch={patch}>
              <Links name="Lessons" cards={COURSE} ids={patch.lessons} />
            </Story>
          </li>
        ))}
      </ol>
    </div>
  );
}
