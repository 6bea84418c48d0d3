// The scenario editor. The text belongs to its parent; CodeMirror keeps the cursor and the history.
import { acceptCompletion, autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { type JSX, useEffect, useEffectEvent, useRef } from 'react';
import type { Problem } from '../../../lib/text/index.ts';
import { completeScenario, scenarioLanguage } from './language.ts';

interface Props {
  readonly text: string;
  readonly problems: readonly Problem[];
  /** The line that the player is in; 0 for none. */
  readonly runningLine: number;
  onChange(text: string): void;
}

const setRunningLine = StateEffect.define<number>();

const runningLineField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const line = effects.find((effect) => effect.is(setRunningLine))?.value;
    if (line === undefined) return marks.map(changes);
    if (line < 1 || line > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: 'running-line' }).range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

function diagnosticsOf(problems: readonly Problem[], doc: Text): Diagnostic[] {
  return problems.flatMap(({ place, message }) => {
    if (!place || place.line > doc.lines) return [];
    const line = doc.line(place.line);
    const from = Math.min(line.from + place.column - 1, line.to);
    return [{ from, to: Math.min(from + place.length, line.to), severity: 'error', message }];
  });
}

export function Editor({ text, problems, runningLine, onChange }: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const report = useEffectEvent(onChange);
  const initialText = useRef(text);

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: initialText.current,
      extensions: [
        lineNumbers(),
        history(),
        EditorView.lineWrapping,
        scenarioLanguage,
        syntaxHighlighting(classHighlighter),
        autocompletion({ override: [completeScenario], icons: false }),
        keymap.of([{ key: 'Tab', run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
        runningLineField,
        EditorView.contentAttributes.of({ 'aria-label': 'Scenario', tabindex: '0' }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && report(state.doc.toString()),
        ),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  // A change from outside is an edit like any other, so Undo brings the old text back.
  useEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === text) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  }, [text]);

  useEffect(() => {
    const view = editor.current;
    view?.dispatch(setDiagnostics(view.state, diagnosticsOf(problems, view.state.doc)));
  }, [problems]);

  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    view.dispatch({ effects: setRunningLine.of(runningLine) });
    if (view.hasFocus || runningLine < 1 || runningLine > view.state.doc.lines) return;
    const { top, bottom } = view.lineBlockAt(view.state.doc.line(runningLine).from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    view.scrollDOM.scrollTop = Math.min(top, Math.max(scrollTop, bottom + 16 - clientHeight));
  }, [runningLine]);

  return <div className="editor" ref={parent} />;
}
