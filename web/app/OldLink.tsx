// Bringing a link up to date takes the scenario compiler, so this loads only for a link that is old.
import { type JSX, useMemo } from 'react';
import { type Attributes, readLink } from '../../lib/link/index.ts';

interface Props {
  readonly query: string;
  children(attributes: Attributes): JSX.Element;
}

export default function OldLink({ query, children }: Props): JSX.Element {
  return children(useMemo(() => readLink(query), [query]));
}
