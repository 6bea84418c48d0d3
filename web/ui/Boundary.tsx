// Turns whatever goes wrong inside into a plain message, so that the rest of the page lives on.

import { Component, type ReactNode } from 'react';
import type { Problem } from '../../lib/text/index.ts';
import { explain } from '../engine/failure.ts';
import { ProblemList } from './Problems.tsx';

export function problemsIn(error: unknown): readonly Problem[] {
  const reason = error instanceof Error ? error.message : error;
  return explain(error) ?? [{ message: `mmscope has hit a bug (${reason})` }];
}

/** For React's `onCaughtError`: a user's mistake is on the page already, and is no news for the console. */
export function logBugs(error: unknown): void {
  if (!explain(error)) console.error(error);
}

interface Props {
  readonly children: ReactNode;
  /** When this changes, what failed is tried again. A key would also reset what has not. */
  readonly retryOn?: unknown;
}

interface State {
  readonly problems?: readonly Problem[] | undefined;
}

export class Boundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { problems: problemsIn(error) };
  }

  override componentDidUpdate({ retryOn }: Props, before: State): void {
    if (before.problems && retryOn !== this.props.retryOn) this.setState({ problems: undefined });
  }

  override render(): ReactNode {
    return this.state.problems ? (
      <ProblemList problems={this.state.problems} />
    ) : (
      this.props.children
    );
  }
}
