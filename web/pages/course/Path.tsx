// Lessons as cards, in order and under their units, with those that are finished ticked.
import { group } from 'd3-array';
import type { JSX } from 'react';
import { findCard, lessonsOf, TRACKS, type Track } from '../../../lib/course/index.ts';
import type { LessonCard } from '../../../lib/lesson/index.ts';
import { isSolved } from '../lesson/solved.ts';
import { finishedLessons } from './progress.ts';
import { Story } from './Story.tsx';

export const lessonHref = (id: string): string => `#/lessons/${encodeURIComponent(id)}`;
export const trackId = (track: Track): string => `track-${TRACKS.indexOf(track) + 1}`;
export const cardsOf = (ids: readonly string[]): LessonCard[] =>
  ids.flatMap((id) => findCard(id) ?? []);

export function lengthOf(cards: readonly LessonCard[]): string {
  const minutes = cards.reduce((sum, it) => sum + (it.minutes ?? 0), 0);
  if (minutes === 0) return '';
  return minutes > 90 ? `about ${Math.round(minutes / 30) / 2} hours` : `about ${minutes} minutes`;
}

interface CardsProps {
  readonly cards: readonly LessonCard[];
  /** The ids among which they are numbered. */
  readonly path: readonly string[];
  readonly heading: 'h3' | 'h4';
}

function Cards({ cards, path, heading: Heading }: CardsProps): JSX.Element {
  const finished = finishedLessons();
  return (
    <ol className="cards">
      {cards.map((card) => (
        <li key={card.id}>
          <a href={lessonHref(card.id)}>
            <span>
              Lesson {path.indexOf(card.id) + 1}
              {card.minutes && ` · ${card.minutes} min`}
              {finished.has(card.id) && <strong className="finished"> ✓ finished</strong>}
              {(isSolved(card) || isSolved({ title: card.title })) && (
                <strong className="finished"> ✓ challenge</strong>
              )}
            </span>
            <Heading>{card.title}</Heading>
            <p>{card.summary || card.question}</p>
            <span className="era">{card.reading.join(' · ') || card.era}</span>
          </a>
        </li>
      ))}
    </ol>
  );
}

/** An instructor's folder. */
export function FolderPath({
  cards,
  name,
}: {
  cards: readonly LessonCard[];
  name: string;
}): JSX.Element[] {
  const path = cards.map(({ id }) => id);
  let run = 0;
  const units = group(cards, ({ unit }, at) => (unit === cards[at - 1]?.unit ? run : ++run));
  return [...units.values()].map((unit) => (
    <section className="unit" key={unit[0]?.id}>
      <h2>
        {[name, unit[0]?.unit].filter(Boolean).join(': ')} <small>{lengthOf(unit)}</small>
      </h2>
      <Cards cards={unit} path={path} heading="h3" />
    </section>
  ));
}

export function TrackPath({ track }: { track: Track }): JSX.Element {
  const path = lessonsOf(track);
  return (
    <section className="unit course-track" id={trackId(track)} tabIndex={-1}>
      <h2>
        Track {TRACKS.indexOf(track) + 1}: {track.title} <small>{lengthOf(cardsOf(path))}</small>
      </h2>
      <p>{track.forWhom}</p>
      {track.units.map(({ title, lessons, patch }) => (
        <div key={title}>
          <h3>{title}</h3>
          {patch && <Story patch={patch} />}
          <Cards cards={cardsOf(lessons)} path={path} heading="h4" />
        </div>
      ))}
    </section>
  );
}
