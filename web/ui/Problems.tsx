// What is wrong with something that a user gave, in the page.
import { createContext, type JSX, use, useEffect } from 'react';
import type { Problem } from '../../lib/text/index.ts';

/** Told of each problem that is shown. An embed passes them on to its host. */
export const OnProblems = createContext<((problems: readonly Problem[]) => void) | undefined>(
  undefined,
);

export function describeProblem({ place, message }: Problem): string {
  return place
    ? `Line ${place.line}, column ${place.column}: ${message}`
    : message.replace(
        /^(there|this|no|could|give|the|on) /,
        (word) => word.charAt(0).toUpperCase() + word.slice(1),
      );
}

export function ProblemList({ problems }: { problems: readonly Problem[] }): JSX.Element {
  const lines = problems.map(describeProblem);
  const onProblems = use(OnProblems);
  useEffect(() => {
    onProblems?.(problems);
  });
  return (
    <div className="notice wrong" role="alert">
      {[...new Set(lines)].map((line) => (
        <p key={line}>{line}</p>
      ))}
    </div>
  );
}
