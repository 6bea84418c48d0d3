// What needs the instructor's eye: who handed in nothing, and the files that are odd.
import type { JSX, ReactNode } from 'react';
import {
  describeStudent,
  type Gradebook,
  type Marked,
  type Marks,
  NOBODY,
  type Rulings,
} from '../../../lib/marks/index.ts';
import { quote } from '../../../lib/text/index.ts';
import { describeProblem } from '../../ui/Problems.tsx';

interface Props {
  readonly marks: Marks;
  /** Nothing without a roster. */
  readonly book: Gradebook | undefined;
  readonly rulings: Rulings;
  onRulings(rulings: Rulings): void;
}

const sentence = (words: string): string =>
  words && `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;

function Group({
  title,
  children,
}: {
  title: string;
  children: readonly ReactNode[];
}): JSX.Element | false {
  return (
    children.length > 0 && (
      <section aria-label={title}>
        <h3>
          {title} ({children.length})
        </h3>
        <ul>{children}</ul>
      </section>
    )
  );
}

function Ruling({
  file,
  book,
  rulings,
  onRulings,
}: Props & { file: Gradebook['files'][number]; book: Gradebook }): JSX.Element {
  function rule(id: string): void {
    const { [file.file]: _, ...rest } = rulings;
    onRulings(id ? { ...rest, [file.file]: id } : rest);
  }
  const counts = book.entries.some(({ counted }) => counted?.file === file.file);
  const students = book.entries
    .map(({ student }) => student)
    .sort((a, b) => Number(b === file.owner) - Number(a === file.owner));
  return (
    <select
      aria-label={`For whom ${file.file} counts`}
      value={rulings[file.file] ?? ''}
      onChange={({ target }) => rule(target.value)}
    >
      <option value="">{counts ? 'It counts' : 'Not counted. Choose…'}</option>
      <option value={NOBODY}>Count it for nobody</option>
      {students.map((student) => (
        <option key={student.id} value={student.id}>
          Count it for {describeStudent(student)}
        </option>
      ))}
    </select>
  );
}

const TITLES: Record<Marked['flags'][number]['kind'], string> = {
  another: "Another student's work",
  unknown: 'Not on the roster',
  duplicate: 'Duplicates',
  unnamed: 'With no name',
  questions: 'With other questions',
  seed: 'With another seed',
};

export function Attention(props: Props): JSX.Element {
  const { marks, book, rulings } = props;
  const files: readonly Gradebook['files'][number][] =
    book?.files ?? marks.marked.map((it) => ({ ...it, owner: undefined }));
  const kinds = Object.keys(TITLES) as (keyof typeof TITLES)[];
  const odd = files.filter(({ file, flags }) => flags.length > 0 || Object.hasOwn(rulings, file));
  const missing = book?.entries.filter(({ status }) => status === 'missing') ?? [];
  const from = (file: string): string => {
    const entry = book?.entries.find(({ refused }) => refused.some((it) => it.file === file));
    return entry ? `From ${describeStudent(entry.student)}. ` : '';
  };
  const refused = (foreign: boolean): JSX.Element[] =>
    marks.refused
      .filter(({ saved }) => (saved !== undefined) === foreign)
      .map(({ file, problems, saved }) => (
        <li key={file}>
          <span>
            {from(file)}
            {sentence(
              saved ? `its seed is ${quote(saved.seed)}` : problems.map(describeProblem).join('; '),
            )}
            <code>{file}</code>
          </span>
        </li>
      ));
  if (odd.length + missing.length + marks.refused.length === 0)
    return <p className="notice right">Nothing needs your eye.</p>;
  return (
    <section className="attention" aria-labelledby="attention">
      <h2 id="attention">These need your eye</h2>
      {kinds.map((kind) => (
        <Group key={kind} title={TITLES[kind]}>
          {odd
            .filter(
              ({ flags }) =>
                (kinds.find((it) => flags.some((flag) => flag.kind === it)) ?? 'duplicate') ===
                kind,
            )
            .map((file) => (
              <li key={file.file}>
                <span>
                  {sentence(file.flags.map(({ message }) => message).join('; '))} It has{' '}
                  {file.right} of {file.count} right.
                  <code>{file.file}</code>
                </span>
                {book && <Ruling {...props} {...{ file, book }} />}
              </li>
            ))}
        </Group>
      ))}
      <Group title="Files of another homework">{refused(true)}</Group>
      <Group title="Files that cannot be read">{refused(false)}</Group>
      <Group title="Handed in nothing">
        {missing.map(({ student }) => (
          <li key={student.id}>{describeStudent(student)}</li>
        ))}
      </Group>
    </section>
  );
}
