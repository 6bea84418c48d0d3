// The page's names for the options of a trace, on its controls and in its messages.
import type { Spelling, TraceOption } from '../../../lib/trace/index.ts';

export const LABELS: Readonly<Record<TraceOption, string>> = {
  format: 'Format',
  column: 'Column',
  'process-column': 'Process column',
  skip: 'Skip lines',
  base: 'Base',
  'page-size': 'Page size',
};

export const asControl: Spelling = (option, value) =>
  `“${LABELS[option]}${value === undefined ? '' : `: ${value}`}”`;
