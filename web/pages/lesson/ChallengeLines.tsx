// A challenge's scenario: the fixed lines, and a box for each place where the student writes.
import { Fragment, type JSX } from 'react';
import type { Block, Challenge } from '../../../lib/lesson/index.ts';
import { KEYWORDS, MACHINE_COMMANDS, PROCESS_COMMANDS } from '../../../lib/scenario/index.ts';
import { count, type Problem } from '../../../lib/text/index.ts';
import type { Attempting } from './useAttempt.ts';

/** How the commands that challenges mostly use go on, and what that does. */
const EXAMPLES: Record<string, readonly [rest: string, does: string] | undefined> = {
  read: ['heap[2]', 'reads one page. With no [2], it reads them all'],
  write: ['heap[2] 42', 'writes a number to one page. With no [2], it writes them all'],
  touch: ['heap', 'writes to each page, but leaves its number as it is'],
  mmap: ['heap 4p rw at=0x10000000', 'asks for four pages. The address can be left out'],
  munmap: ['heap[2]', 'gives back one page, or with no [2] the whole mapping'],
  mprotect: ['heap[2] r', 'changes the permissions of one page'],
  fork: ['child', 'makes a new process with that name'],
};

function exampleOf(start: string): readonly [line: string, does: string] {
  const [, process, verb = '', more] = /^(\S+\s*:)?\s*(\S*)\s*(.*)$/.exec(start) ?? [];
  const table: Record<string, { usage: string; about: string } | undefined> = process
    ? PROCESS_COMMANDS
    : { ...KEYWORDS, ...MACHINE_COMMANDS };
  const [rest, does] = (process && !more && EXAMPLES[verb.toLowerCase()]) || [];
  const line = start.replaceAll('*', 'NAME');
  if (rest && does) return [`${line} ${rest}`, does];
  const syntax = table[verb.toLowerCase()];
  return [`${line} …`, syntax ? `${syntax.about}. Its form is: ${syntax.usage}` : ''];
}

function Allowed({ allow, lines }: NonNullable<Block['edit']>): JSX.Element {
  return (
    <details className="allowed">
      <summary>What may I write here?</summary>
      <p>At most {count(lines, 'line')}, of these kinds:</p>
      <dl>
        {allow.map(exampleOf).map(([line, does]) => (
          <div key={line}>
            <dt>{line}</dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

/** The lines have no numbers here, so a mistake quotes its own. */
function Mistakes({
  problems,
  scenario,
}: {
  problems: readonly Problem[];
  scenario: string;
}): JSX.Element | false {
  const [first] = problems;
  const line = scenario.split('\n')[(first?.place?.line ?? 0) - 1]?.trim();
  return (
    first !== undefined && (
      <div className="notice wrong" role="alert">
        <p>
          {line && <code>{line}</code>} {line ? '– ' : ''}
          {first.message}
        </p>
      </div>
    )
  );
}

export function ChallengeLines({
  challenge,
  edits,
  setEdits,
  attempt,
  problems,
}: Attempting & { challenge: Challenge }): JSX.Element {
  const editable = challenge.blocks.filter(({ edit }) => edit);
  return (
    <>
      <div className="challenge-lines">
        {challenge.blocks.map((block) => {
          const at = editable.indexOf(block);
          const text = edits[at] ?? '';
          return block.edit ? (
            <Fragment key={block.line}>
              <label>
                <span>Your lines{editable.length > 1 && ` (${at + 1} of ${editable.length})`}</span>
                <textarea
                  value={text}
                  rows={text.split('\n').length + Number(block.edit.lines > 1)}
                  spellCheck={false}
                  autoCapitalize="off"
                  autoCorrect="off"
                  onChange={({ target }) => setEdits(edits.with(at, target.value))}
                />
              </label>
              <Allowed {...block.edit} />
            </Fragment>
          ) : (
            <pre key={block.line}>{block.text}</pre>
          );
        })}
      </div>
      <Mistakes problems={problems} scenario={attempt.scenario} />
    </>
  );
}
