// Downloads the chosen kinds as a question bank, for a course platform to deal out and mark.
import { type JSX, useRef, useState } from 'react';
import {
  BANK_FORMATS,
  type BankFormat,
  MAX_VARIANTS,
  makeBank,
  parseVariants,
  USUAL_VARIANTS,
} from '../../../lib/bank/index.ts';
import type { Catalogue, KindId } from '../../../lib/exercise/index.ts';
import type { Problem } from '../../../lib/text/index.ts';
import { refuseUnfetched } from '../../engine/failure.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { download } from '../../ui/download.ts';
import { Icon } from '../../ui/Icon.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { pauser } from '../../ui/pause.ts';
import { freshSeed } from './progress.ts';

export function ExportBank({
  kinds,
  catalogue,
}: {
  kinds: readonly KindId[];
  catalogue: Catalogue;
}): JSX.Element {
  const [variants, setVariants] = useState(String(USUAL_VARIANTS));
  const [progress, setProgress] = useState<number>();
  const [problems, setProblems] = useState<readonly Problem[]>([]);
  const shown = useRef<HTMLDivElement>(null);

  async function save(format: BankFormat): Promise<void> {
    const { ending, write } = BANK_FORMATS[format];
    if (progress !== undefined) return;
    setProblems([]);
    try {
      // Not the homework's seed: whoever has that link could work out the key.
      const order = { seed: freshSeed() + freshSeed(), kinds, variants: parseVariants(variants) };
      setProgress(0);
      const { illustrate } = await import('../../figure/stills.tsx').catch(refuseUnfetched);
      const bytes = await write(
        await makeBank(
          order,
          catalogue,
          illustrate,
          pauser(setProgress, () => shown.current !== null),
        ),
      );
      download(`mmscope-${format}.${ending}`, new Blob([bytes as BlobPart]));
    } catch (error) {
      setProblems(problemsIn(error));
    }
    setProgress(undefined);
  }

  return (
    <div className="homework-part" ref={shown}>
      <p>
        The platform gives each student one variant of each kind, and marks it. Students never hold
        a key.
      </p>
      <div className="homework-fields">
        <label>
          Variants of each kind{' '}
          <input
            type="number"
            min={1}
            max={MAX_VARIANTS}
            value={variants}
            onChange={({ target }) => setVariants(target.value)}
          />
        </label>
        {(Object.keys(BANK_FORMATS) as BankFormat[]).map((format) => (
          <button
            key={format}
            type="button"
            aria-disabled={progress !== undefined}
            onClick={() => save(format)}
          >
            <Icon name="download" /> {BANK_FORMATS[format].title}
          </button>
        ))}
        {progress !== undefined && <progress aria-label="Making the bank" value={progress} />}
      </div>
      {problems.length > 0 && <ProblemList problems={problems} />}
    </div>
  );
}
