// A row for each student, or without a roster for each file, with a square for each question.
import type { JSX } from 'react';
import { type Marked, pointsOf } from '../../../lib/marks/index.ts';

export interface Line {
  readonly key: string;
  readonly name: string;
  readonly counted: Marked | undefined;
  /** Why there is no mark. */
  readonly note?: string;
}

const SIGNS = { right: '✓', wrong: '✗', unreadable: '?', unanswered: '' };

function Verdicts({ questions }: Marked): JSX.Element {
  const said = questions.map(({ verdict }, at) => `${at + 1} ${verdict}`).join(', ');
  return (
    <div className="verdicts" role="img" aria-label={said}>
      {questions.map(({ id, verdict, given, answer }, at) => (
        <i
          key={id}
          className={verdict}
          data-tip={
            id.startsWith('challenge:')
              ? undefined
              : `Question ${at + 1}: ${given === null ? 'not answered' : `gave ${given}`}. The answer is ${answer}`
          }
        >
          {SIGNS[verdict]}
        </i>
      ))}
    </div>
  );
}

export function MarksTable({
  first,
  lines,
  points,
}: {
  first: string;
  lines: readonly Line[];
  points: number;
}): JSX.Element {
  return (
    <section aria-labelledby="marks">
      <h2 id="marks">Marks</h2>
      <table className="marks-table students">
        <thead>
          <tr>
            {[first, 'Name', 'Questions', `Points, of ${points}`].map((head) => (
              <th key={head} scope="col">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map(({ key, name, counted, note }) => (
            <tr key={key}>
              <th scope="row">{key}</th>
              <td>{name}</td>
              <td>{counted ? <Verdicts {...counted} /> : <em>{note}</em>}</td>
              <td>{counted ? pointsOf(counted, points) : '–'}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
