import { Fragment, type JSX } from 'react';
import { findTerms, GLOSSARY } from './glossary.ts';

/** Text whose technical terms explain themselves. A term in `seen` is left plain. */
export function withTerms(text: string, seen = new Set<string>()): JSX.Element {
  const pieces = findTerms(text, seen).map(({ text: word, term }) =>
    term ? (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must reach the explanation too.
      <span key={term} className="term" tabIndex={0} data-tip={GLOSSARY[term]}>
        {word}
      </span>
    ) : (
      word
    ),
  );
  return <Fragment>{pieces}</Fragment>;
}
