import type { JSX } from 'react';
import { ALL_TERMS } from '../../narration/glossary.ts';

export default function Glossary(): JSX.Element {
  return (
    <div className="front list">
      <h1>Glossary</h1>
      <p>In a lesson, a word with dots under it gives the same explanation on hover or focus.</p>
      <dl className="glossary">
        {ALL_TERMS.map(([term, meaning]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
