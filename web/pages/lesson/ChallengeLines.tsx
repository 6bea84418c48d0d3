// A challenge's scenario: the fixed lines, and a box for each place where the student writes.
import { Fragment, type JSX } from 'react';
import type { Block, Challenge } from '../../../lib/lesson/index.ts';
import { KEYWORDS, MACHINE_COMMANDS, PROCESS_COMMANDS } from '../../../lib/scenario/index.ts';
import { count, type Problem } from '../../../lib/text/index.ts';
import type { Attempting } from './useAttempt.ts';

const SYNTAX: Record<string, { usage: string; about: string } | undefined> = {
  ...KEYWORDS,
  ...MACHINE_COMMANDS,
};
const PROCESS_SYNTAX: typeof SYNTAX = PROCESS_COMMANDS;

function Allowed({ allow, lines }: NonNullable<Block['edit']>): JSX.Element {
  return (
    <details className="allowed">
      <summary>What may I write here?</summary>
      <p>At most {count(lines, 'line')}. Each must start like one of these:</p>
      <dl>
        {allow.map((start) => {
          const [, process, verb = ''] = /^(\S+\s*:)?\s*(\S*)/.exec(start.toLowerCase()) ?? [];
          const syntax = (process ? PROCESS_SYNTAX : SYNTAX)[verb];
          return (
            <div key={start}>
              <dt>{start.replaceAll('*', 'NAME')} …</dt>
              <dd>
                {syntax?.about} <code>{syntax?.usage}</code>
              </dd>
            </div>
          );
        })}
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
