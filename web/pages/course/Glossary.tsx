import type { JSX } from 'react';
import { GLOSSARY } from '../../narration/glossary.ts';

const ENTRIES = Object.entries(GLOSSARY).sort(([a], [b]) => a.localeCompare(b, 'en'));

export default function Glossary(): JSX.Element {
  return (
    <div className="front list">
      <h1>Glossary</h1>
      <p>In a lesson, a word with dots under it gives the same explanation on hover or focus.</p>
      <dl className="glossary">
        {ENTRIES.map(([term, meaning]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
