// A class's marks, and the files that take them to a gradebook.
import { type JSX, useMemo, useState } from 'react';
import type { Homework } from '../../../lib/exercise/index.ts';
import {
  type Entry,
  filesCsv,
  gradebookCsv,
  gradebookOf,
  type Marks,
  PLATFORMS,
  type Platform,
  parsePoints,
  type Roster,
  type Rulings,
} from '../../../lib/marks/index.ts';
import { count } from '../../../lib/text/index.ts';
import { download, fileStem } from '../../ui/download.ts';
import { Icon } from '../../ui/Icon.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { Attention } from './Attention.tsx';
import { attempt } from './attempt.ts';
import { MarksTable } from './MarksTable.tsx';
import { Rates } from './Rates.tsx';

const NOTES: Record<Entry['status'], string> = {
  marked: '',
  missing: 'handed in nothing',
  refused: 'handed in no answers to this homework',
  undecided: 'waits for your choice, above',
};
const NAMES: Record<Platform, string> = { moodle: 'Moodle', canvas: 'Canvas' };

interface Props {
  readonly marks: Marks;
  readonly homework: Homework;
  readonly roster: Roster | undefined;
  readonly rulings: Rulings;
  onRulings(rulings: Rulings): void;
}

export function Results({ marks, homework, roster, rulings, onRulings }: Props): JSX.Element {
  const [title, setTitle] = useState(homework.seed.replace(/\W*\{id\}/, '') || 'mmscope');
  const [typed, setTyped] = useState(String(homework.count));
  const { value: points, problems } = attempt(() => parsePoints(typed));
  const book = useMemo(
    () => roster && gradebookOf(marks, roster, homework.seed, rulings),
    [marks, roster, homework, rulings],
  );
  const counted = book?.entries.flatMap((it) => it.counted ?? []) ?? marks.marked;
  const lines =
    book?.entries.map(({ student, status, counted: own }) => ({
      key: student.id,
      name: student.name,
      counted: own,
      note: NOTES[status],
    })) ?? marks.marked.map((it) => ({ key: it.file, name: it.name, counted: it }));
  const save = (name: string, csv: string): void =>
    download(`${fileStem(`${title} ${name}`)}.csv`, new Blob([csv], { type: 'text/csv' }));
  const [refusal, setRefusal] = useState<typeof problems>();
  const shown = problems ?? refusal;
  const waiting = book?.entries.filter(({ status }) => status === 'undecided').length ?? 0;
  return (
    <>
      <p role="status" className="marks-summary">
        {book
          ? `${counted.length} of ${count(book.entries.length, 'student')} have a mark.`
          : `${count(counted.length, 'file')} marked. Add a roster for a gradebook.`}
        {waiting > 0 && ` ${waiting} ${waiting > 1 ? 'wait' : 'waits'} for your choice.`}
      </p>
      <Attention {...{ marks, book, rulings, onRulings }} />
      <section aria-labelledby="gradebook">
        <h2 id="gradebook">For the gradebook</h2>
        <div className="marks-fields">
          <label>
            Column's title
            <input type="text" value={title} onChange={({ target }) => setTitle(target.value)} />
          </label>
          <label>
            Points for full marks
            <input
              type="text"
              size={6}
              inputMode="decimal"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          </label>
          {book &&
            roster &&
            points !== undefined &&
            PLATFORMS.map((platform) => (
              <button
                key={platform}
                type="button"
                className={roster.canvas === (platform === 'canvas') ? 'primary' : undefined}
                onClick={() =>
                  setRefusal(
                    attempt(() =>
                      save(platform, gradebookCsv(book, roster, platform, { title, points })),
                    ).problems,
                  )
                }
              >
                <Icon name="download" /> CSV for {NAMES[platform]}
              </button>
            ))}
          <button
            type="button"
            onClick={() => save('files', filesCsv(book?.files ?? marks.marked))}
          >
            <Icon name="download" /> Every file's verdicts
          </button>
        </div>
        {shown && <ProblemList problems={shown} />}
        {book && (
          <p className="hint">
            Students are matched by {roster?.idColumn}. One with no mark is left out of the file, so
            the platform keeps what it has for them.
          </p>
        )}
      </section>
      {counted.length > 0 && <Rates files={counted} />}
      <MarksTable
        first={roster?.idColumn ?? 'File'}
        lines={lines}
        points={points ?? homework.count}
      />
    </>
  );
}
