// Downloading one's answers, and loading them again.
import { type ComponentProps, type JSX, useRef, useState } from 'react';
import {
  formatSaved,
  MAX_SAVED_LENGTH,
  parseSaved,
  type Saved,
  TOO_LONG,
} from '../../../lib/exercise/index.ts';
import { decodeText, fail, listOf } from '../../../lib/text/index.ts';
import { Ask } from '../../ui/Ask.tsx';
import { problemsIn } from '../../ui/Boundary.tsx';
import { download, fileStem } from '../../ui/download.ts';
import { Icon } from '../../ui/Icon.tsx';
import { NameField, nameOf } from './Student.tsx';
import type { HomeworkHandle } from './useHomework.ts';
import { isBlank, isSameStudent } from './works.ts';

interface Props {
  readonly handle: HomeworkHandle;
  readonly saved: Saved;
  /** The places of the questions with an answer that was typed and not checked. */
  readonly unchecked: readonly number[];
  onGoTo(index: number): void;
}

type Question = Omit<ComponentProps<typeof Ask>, 'onDone'>;

export function HandIn({ handle, saved, unchecked, onGoTo }: Props): JSX.Element {
  const { work } = handle;
  const picker = useRef<HTMLInputElement>(null);
  const nameField = useRef<HTMLInputElement>(null);
  const [note, setNote] = useState('');
  const [proposed, setProposed] = useState<string>();
  const [asked, setAsked] = useState<'download' | { file: string; loaded: Saved }>();
  const name = work.name.trim();

  function save(): void {
    const contents = new Blob([formatSaved({ ...saved, name })], { type: 'application/json' });
    download(`${fileStem(`${saved.seed} ${name} answers`)}.json`, contents);
  }

  function aboutDownload(): Question | undefined {
    const [first] = unchecked;
    if (name && first === undefined) return undefined;
    const numbers = listOf(
      unchecked.map((index) => String(index + 1)),
      'and',
    );
    return {
      children: [
        !name && 'You have not given your name, so nobody will know whose file this is.',
        first !== undefined &&
          `You typed an answer to question ${numbers} and did not press Check, so the file will not have it.`,
      ]
        .filter(Boolean)
        .join(' '),
      choices: {
        ...(first === undefined
          ? { 'Give my name': () => nameField.current?.focus() }
          : { [`Go to question ${first + 1}`]: () => onGoTo(first) }),
        'Download anyway': save,
      },
    };
  }

  function take(file: string, loaded: Saved): void {
    handle.load(loaded);
    const joined = isSameStudent(work, loaded);
    setNote(
      `Loaded ${file}.${joined ? ' Questions that were answered here keep their answers.' : ''}`,
    );
  }

  const aboutFile = (file: string, loaded: Saved): Question => ({
    children: `${file} is the work of ${nameOf(loaded)}, and this page shows that of ${nameOf(work)}. The two are kept apart, and neither is lost.`,
    choices: {
      [`Open the work of ${nameOf(loaded)}`]: () => take(file, loaded),
      Cancel: undefined,
    },
  });

  async function load(file: File): Promise<void> {
    try {
      if (file.size > 4 * MAX_SAVED_LENGTH) fail(undefined, TOO_LONG);
      const loaded = parseSaved(decodeText(new Uint8Array(await file.arrayBuffer())), saved.seed);
      setNote('');
      if (isBlank(work) || isSameStudent(work, loaded)) take(file.name, loaded);
      else setAsked({ file: file.name, loaded });
    } catch (error) {
      setNote(`Could not load ${file.name}: ${problemsIn(error)[0]?.message}.`);
    }
  }

  const question =
    asked === 'download' ? aboutDownload() : asked && aboutFile(asked.file, asked.loaded);
  if (asked && !question) setAsked(undefined);
  return (
    <div className="exercise-bar hand-in">
      <NameField handle={handle} ref={nameField} proposed={proposed} onPropose={setProposed} />
      <button
        type="button"
        onClick={() => proposed === undefined && (aboutDownload() ? setAsked('download') : save())}
      >
        <Icon name="download" /> Download answers
      </button>
      <button type="button" onClick={() => picker.current?.click()}>
        Load answers
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) void load(file);
          target.value = '';
        }}
      />
      <p aria-live="polite">{note}</p>
      {question && <Ask {...question} onDone={() => setAsked(undefined)} />}
    </div>
  );
}
