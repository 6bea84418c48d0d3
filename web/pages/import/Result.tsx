// What came of a file: its picture, and what was passed over.
import { type JSX, useEffect, useRef, useState } from 'react';
import {
  describeNotes,
  type Imported,
  importText,
  MAX_BYTES,
  type Notes,
  type Options,
  STRANGERS,
  Strangers,
  summaryOf,
  TOO_LONG,
} from '../../../lib/import/index.ts';
import { decodeText, fail } from '../../../lib/text/index.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { describeProblem, ProblemList } from '../../ui/Problems.tsx';
import type { Given } from './given.ts';
import { OomPicture } from './OomPicture.tsx';
import { ProcessPicture } from './ProcessPicture.tsx';
import { RamPicture } from './RamPicture.tsx';

async function read({ blob }: Given, options: Options): Promise<Imported> {
  if (blob.size > MAX_BYTES) fail(undefined, TOO_LONG);
  const text = decodeText(new Uint8Array(await blob.arrayBuffer()));
  return importText(text, options);
}

function PassedOver({ notes }: { notes: Notes }): JSX.Element {
  const passed = describeNotes(notes);
  return (
    <section aria-labelledby="passed">
      <h3 id="passed">Passed over</h3>
      <ul>
        {(passed.length > 0 ? passed : ['Nothing.']).map((it) => (
          <li key={it}>{it}</li>
        ))}
      </ul>
    </section>
  );
}

function Drawn({ imported, name }: { imported: Imported; name: string }): JSX.Element {
  const { warnings } = imported.notes;
  return (
    <>
      {warnings.length > 0 && (
        <div className="notice">
          {warnings.map((it) => (
            <p key={describeProblem(it)}>{describeProblem(it)}</p>
          ))}
        </div>
      )}
      {'scenario' in imported && <ProcessPicture {...imported} name={name} />}
      {'ram' in imported && (
        <>
          <p className="finding">{summaryOf(imported.ram).join(' ')}</p>
          <RamPicture ram={imported.ram} />
        </>
      )}
      {'reports' in imported && <OomPicture reports={imported.reports} />}
      <PassedOver notes={imported.notes} />
    </>
  );
}

export function Result({ given }: { given: Given }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  const [said, setSaid] = useState<Options & { of: Given }>();
  const [outcome, setOutcome] = useState<{ of: Given; imported?: Imported; error?: unknown }>();
  const strangers = said?.of === given ? said.strangers : undefined;
  useEffect(() => {
    let wanted = true;
    const settle = (result: object): void => void (wanted && setOutcome({ of: given, ...result }));
    read(given, { strangers }).then(
      (imported) => settle({ imported }),
      (error) => settle({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [given, strangers]);
  useEffect(() => {
    if (outcome) heading.current?.scrollIntoView({ block: 'start' });
  }, [outcome]);

  const { imported, error } =
    outcome?.of === given ? outcome : { imported: undefined, error: undefined };
  return (
    <div className="trace">
      <h2 ref={heading}>{given.name}</h2>
      {outcome?.of !== given && <p className="waiting">Reading…</p>}
      {error !== undefined && <ProblemList problems={problemsIn(error)} />}
      {error instanceof Strangers && (
        <div className="row">
          {STRANGERS.map((kind) => (
            <button
              key={kind}
              type="button"
              onClick={() => setSaid({ of: given, strangers: kind })}
            >
              They are {kind}
            </button>
          ))}
        </div>
      )}
      {imported && <Drawn imported={imported} name={given.name} />}
    </div>
  );
}
