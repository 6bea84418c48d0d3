// The playground's text: what is in the editor, what was last sent to run, and what is saved.
import { useEffect, useState } from 'react';
import { splitLines } from '../../wasm/src/text.ts';
import { recall, remember } from '../ui/storage.ts';
import { EXAMPLES } from './examples.ts';

/** What changed the text, which decides what the player does next. */
type Cause = 'opening' | 'typing' | 'click' | 'example';

export interface Draft {
  readonly text: string;
  readonly sent: { readonly text: string; readonly cause: Cause };
  /** With the reader's saved scenario first, if a link has opened another. */
  readonly examples: typeof EXAMPLES;
  type(text: string): void;
  replace(text: string, cause: Cause): void;
}

const TYPING_PAUSE_MS = 350;

/** Only the reader's own edits are saved, so following a link loses nothing. */
export function useDraft(linked: string | undefined): Draft {
  const [saved] = useState(() => recall('playground'));
  const [opening] = useState(() =>
    splitLines(linked ?? saved ?? EXAMPLES[0]?.text ?? '').join('\n'),
  );
  const [text, setText] = useState(opening);
  const [sent, setSent] = useState<Draft['sent']>({ text, cause: 'opening' });

  useEffect(() => {
    if (text === sent.text) return;
    const timer = setTimeout(() => setSent({ text, cause: 'typing' }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, sent.text]);

  function type(next: string): void {
    setText(next);
    remember('playground', next);
  }

  return {
    text,
    sent,
    examples:
      saved && saved !== opening
        ? [{ title: 'Your last scenario', text: saved }, ...EXAMPLES]
        : EXAMPLES,
    type,
    replace(next, cause) {
      type(next);
      setSent({ text: next, cause });
    },
  };
}
