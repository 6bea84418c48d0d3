// From the end of a lesson to the exercises that it prepares for.
import type { JSX } from 'react';
import { KIND_IDS, KINDS } from '../../../lib/exercise/index.ts';

export default function PractiseLink({ lesson }: { lesson: string }): JSX.Element | null {
  const kinds = KIND_IDS.filter((kind) => KINDS[kind].lesson === lesson);
  return kinds.length === 0 ? null : (
    <a className="button" href={`#/exercises?kinds=${kinds}`}>
      Practise this
    </a>
  );
}
