// The attributes that say what a picture shows, and how fast it moves.
import type { Directives } from 'mdast-util-directive';
import { oneOf, wordsOf } from '../text/index.ts';
import { PACES, type Pace, VIEWS, type View } from './lesson.ts';
import { placeOf } from './markdown.ts';

export function parseStage(node: Directives): { views?: View[]; pace?: Pace } {
  const place = placeOf(node);
  const stage: { views?: View[]; pace?: Pace } = {};
  for (const [key, value] of Object.entries(node.attributes ?? {})) {
    if (
      oneOf(key, ['views', 'pace'], `an attribute of ${node.name.toLowerCase()}`, place) === 'pace'
    )
      stage.pace = oneOf(value ?? '', PACES, 'a pace', place);
    else stage.views = wordsOf(value ?? '').map((view) => oneOf(view, VIEWS, 'a view', place));
  }
  return stage;
}
