// How well a student does who always gives an exercise's commonest answer.
import { max, rollup } from 'd3-array';
import { Catalogue, KIND_IDS } from '../../lib/exercise/index.ts';
import { refuseName } from '../../lib/text/index.ts';
import type { Writer } from './markdown.ts';

const SEEDS = 1000;

/** Its markers give the kind. */
export const writeGuess: Writer = async ([name = '']) => {
  const kind = KIND_IDS.find((it) => it === name) ?? refuseName(name, KIND_IDS, 'kind');
  const answers: string[] = [];
  for (let seed = 1; seed <= SEEDS; seed++)
    answers.push((await new Catalogue().make(`s${seed}`, { kind, number: 1 })).answer);
  const counts = rollup(
    answers,
    (same) => same.length,
    (answer) => answer,
  );
  return `${Math.round((100 * (max(counts.values()) ?? 0)) / SEEDS)}%`;
};
