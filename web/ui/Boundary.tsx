// Turns whatever goes wrong inside into a plain message, so that the rest of the page lives on.
import { Component, type ReactNode } from 'react';
import { InputError, type Problem } from '../../wasm/src/problem.ts';
import { ProblemList } from '../figure/RunNotice.tsx';

export function problemsIn(error: unknown): readonly Problem[] {
  if (error instanceof InputError) return error.problems;
  return [{ message: `mmscope has hit a bug (${error instanceof Error ? error.message : error})` }];
}

/** For React's `onCaughtError`: a user's mistake is on the page already, and is no news for the console. */
export function logBugs(error: unknown): void {
  if (!(error instanceof InputError)) console.error(error);
}

interface State {
  readonly problems?: readonly Problem[];
}

export class Boundary extends Component<{ children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { problems: problemsIn(error) };
  }

  override render(): ReactNode {
    return this.state.problems ? (
      <ProblemList problems={this.state.problems} />
    ) : (
      this.props.children
    );
  }
}
