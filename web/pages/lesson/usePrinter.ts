// Printing waits for nothing, so a handout's pictures are fetched ahead, once the lesson has settled.
import { useEffect, useState } from 'react';

const SETTLE_MS = 500;

export interface Printer {
  readonly prepared: boolean;
  /** The reader has pressed our own button, which can wait for the pictures. */
  readonly wanted: boolean;
  /** Nothing in an embed, whose page prints itself. */
  readonly print: (() => void) | undefined;
  done(): void;
}

export function usePrinter(enabled: boolean): Printer {
  const [settled, setSettled] = useState(false);
  const [wanted, setWanted] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(enabled), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [enabled]);
  return {
    prepared: settled || wanted,
    wanted,
    print: enabled ? () => setWanted(true) : undefined,
    done() {
      setSettled(true);
      setWanted(false);
    },
  };
}
