// The playground's text: what is in the editor, what was last sent to run, and what is saved.
import { useEffect, useRef, useState } from 'react';
import { normaliseLines } from '../../wasm/src/text.ts';
import { ownScenarios, recallDraft, rememberDraft, setAside } from './drafts.ts';
import { EXAMPLES } from './examples.ts';

/** What changed the text, which decides what the player does next. */
type Cause = 'opening' | 'typing' | 'click' | 'example';

export interface Draft {
  readonly text: string;
  readonly sent: { readonly text: string; readonly cause: Cause };
  /** False once the browser has refused to store the text. */
  readonly stored: boolean;
  /** With the reader's own other scenarios first. */
  readonly examples: typeof EXAMPLES;
  type(text: string): void;
  replace(text: string, cause: Cause): void;
}

const TYPING_PAUSE_MS = 350;
const TITLE_LENGTH = 30;

function titleOf(text: string, age: number): string {
  if (age === 0) return 'Your last scenario';
  const [start = ''] = /[^\s#].*/.exec(text) ?? [];
  return `Yours, ${age + 1} back: ${start.slice(0, TITLE_LENGTH)}`;
}

/** Nothing that the reader wrote is overwritten by a link, an example or another tab. */
export function useDraft(linked: string | undefined): Draft {
  const [text, setText] = useState(() =>
    normaliseLines(linked ?? recallDraft() ?? EXAMPLES[0]?.text ?? ''),
  );
  const [sent, setSent] = useState<Draft['sent']>({ text, cause: 'opening' });
  const [stored, setStored] = useState(true);
  const [own, setOwn] = useState(ownScenarios);
  /** Keys may come faster than renders. */
  const latest = useRef(text);

  useEffect(() => {
    if (text === sent.text) return;
    const timer = setTimeout(() => setSent({ text, cause: 'typing' }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, sent.text]);

  function type(next: string): void {
    setStored(rememberDraft(next, latest.current));
    latest.current = next;
    setText(next);
    setOwn(ownScenarios());
  }

  const others = own.filter((it) => it !== text);
  return {
    text,
    sent,
    stored,
    examples: [...others.map((it, age) => ({ title: titleOf(it, age), text: it })), ...EXAMPLES],
    type,
    replace(next, cause) {
      if (cause === 'example') setAside(text);
      type(next);
      setSent({ text: next, cause });
    },
  };
}
