// The playground's text: what is in the editor, what was last sent to run, and what is saved.
import { useEffect, useRef, useState } from 'react';
import { normaliseLines } from '../../../lib/text/index.ts';
import { forget, ownScenarios, recallDraft, rememberDraft, setAside } from './drafts.ts';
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
  /** Whether the text is one of the reader's stored scenarios, which `discard` deletes. */
  readonly own: boolean;
  discard(): void;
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
  /** Whether that text was typed here, and not just opened. */
  const typed = useRef(false);

  useEffect(() => {
    if (text === sent.text) return;
    const timer = setTimeout(() => setSent({ text, cause: 'typing' }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, sent.text]);

  function change(next: string, edits: boolean): void {
    const lasts = rememberDraft(next, latest.current);
    // Another tab may have set this one's text aside. Its edit now stands for it.
    if (lasts && edits && typed.current) forget(latest.current);
    typed.current = edits;
    setStored(lasts);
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
    own: own.includes(text),
    type: (next) => next !== latest.current && change(next, true),
    replace(next, cause) {
      if (cause === 'example') setAside(text);
      change(next, cause !== 'example');
      setSent({ text: next, cause });
    },
    discard() {
      const next = others[0] ?? EXAMPLES[0]?.text ?? '';
      forget(text);
      change(next, false);
      setSent({ text: next, cause: 'example' });
    },
  };
}
