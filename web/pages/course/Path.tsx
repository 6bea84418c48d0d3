// Lessons as a path: in order, under their units, with those that are finished ticked.
import type { JSX } from 'react';
import type { LessonCard } from '../../../lib/lesson/index.ts';
import { finishedLessons } from './progress.ts';

export const lessonHref = (id: string): string => `#/lessons/${encodeURIComponent(id)}`;

/** The cards in runs of one unit. */
function unitsOf(cards: readonly LessonCard[]): LessonCard[][] {
  const units: LessonCard[][] = [];
  for (const card of cards) {
    const last = units.at(-1);
    if (last && last[0]?.unit === card.unit) last.push(card);
    else units.push([card]);
  }
  return units;
}

export function Path({
  cards,
  name,
}: {
  cards: readonly LessonCard[];
  name?: string;
}): JSX.Element[] {
  const finished = finishedLessons();
  return unitsOf(cards).map((unit) => {
    const minutes = unit.reduce((sum, it) => sum + (it.minutes ?? 0), 0);
    return (
      <section className="unit" key={unit[0]?.id}>
        <h2>
          {[name, unit[0]?.unit].filter(Boolean).join(': ')}{' '}
          {minutes > 0 && <small>about {minutes} minutes</small>}
        </h2>
        <ol className="cards">
          {unit.map((card) => (
            <li key={card.id}>
              <a href={lessonHref(card.id)}>
                <span>
                  Lesson {cards.indexOf(card) + 1}
                  {card.minutes && ` · ${card.minutes} min`}
                  {finished.has(card.id) && <strong className="finished"> ✓ finished</strong>}
                </span>
                <h3>{card.title}</h3>
                <p>{card.summary}</p>
                {card.era && <span className="era">{card.era}</span>}
              </a>
            </li>
          ))}
        </ol>
      </section>
    );
  });
}
