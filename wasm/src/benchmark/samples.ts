// What a scenario's text says about its samples, before it runs.
import { isLiteral, spell } from '../scenario/arithmetic.ts';
import type { Program } from '../scenario/compile.ts';
import { commandsOf, type Statement } from '../scenario/statements.ts';

function countSamples(statement: Statement): number {
  if (!('body' in statement)) return 'verb' in statement && statement.verb === 'sample' ? 1 : 0;
  const turns = 'turns' in statement && typeof statement.turns === 'bigint' ? statement.turns : 1;
  return Number(turns) * statement.body.reduce((sum, it) => sum + countSamples(it), 0);
}

/** A loop whose length is known only as it runs counts as one turn. */
export function expectedSamples({ statements }: Program): number {
  return statements.reduce((sum, it) => sum + countSamples(it), 0);
}

/** Leaves out those with arithmetic in them, which formulas cannot use. */
export function sampleNames({ statements }: Program): string[] {
  return commandsOf(statements).flatMap(({ title }) =>
    title && isLiteral(title.template) ? [spell(title.template)] : [],
  );
}
