// The picture of the holes, with a step for each change to the gap tree.
import type { ViewDefinition } from '../stage/definition.ts';
import gaps from './gaps.ts';

export default {
  ...gaps,
  label: 'Tree upkeep',
  tip: 'The same, with each step that keeps the gap tree right',
  claims: /^(area|linear|gap)_/,
} satisfies ViewDefinition;
