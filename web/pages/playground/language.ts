// The scenario language for CodeMirror: colours and completion, from the compiler's own tables.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { StreamLanguage } from '@codemirror/language';
import {
  choicesOf,
  KEYWORDS,
  MACHINE_COMMANDS,
  MACHINE_SUBJECTS,
  PROCESS_COMMANDS,
  PROCESS_SUBJECTS,
  SETTING_NAMES,
  SETTINGS,
  type SettingName,
  STATUSES,
} from '../../../lib/scenario/index.ts';
import { COUNTERS } from '../../../wasm/index.ts';

const OPENERS = { ...KEYWORDS, ...MACHINE_COMMANDS };

export const scenarioLanguage = StreamLanguage.define<{ sawVerb: boolean }>({
  languageData: { commentTokens: { line: '#' } },
  startState: () => ({ sawVerb: false }),
  token(stream, state) {
    if (stream.sol()) state.sawVerb = false;
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return 'comment';
    if (!state.sawVerb) {
      if (stream.match(/^(\{[^}]*\}|[^\s:#[])+\s*:/)) return 'typeName';
      state.sawVerb = true;
      stream.match(/^[^\s#]+/);
      const word = stream.current().toLowerCase();
      return Object.hasOwn(OPENERS, word) || Object.hasOwn(PROCESS_COMMANDS, word)
        ? 'keyword'
        : null;
    }
    if (stream.match(/^\{[^}]*\}?/)) return 'string';
    if (stream.match(/^\d\w*/)) return 'number';
    if (!stream.match(/^[\w.-]+/)) stream.next();
    return null;
  },
});

const plain = (labels: readonly string[]): Completion[] => labels.map((label) => ({ label }));

function documented(table: Record<string, { usage: string; about: string }>): Completion[] {
  return Object.entries(table).map(([label, { usage, about }]) => ({
    label,
    detail: about,
    info: usage,
  }));
}

function namesIn(text: string, verbs: string): string[] {
  const found = text.replace(/#.*/g, '').matchAll(new RegExp(`\\b(?:${verbs})[ \\t]+(\\S+)`, 'gi'));
  return [...new Set([...found].map(([, name = '']) => name))];
}

function forProcess([verb, ...rest]: string[], text: string): Completion[] {
  const labels = plain(namesIn(text, 'mmap|mremap|brk|take'));
  const queues = plain(namesIn(text, 'push'));
  if (verb === undefined) return documented(PROCESS_COMMANDS);
  if (verb === 'mmap')
    return plain(
      [[], [], ['rw', 'r', 'rx', 'none']][rest.length] ?? [
        'shared',
        'file=',
        'offset=',
        'at=',
        'hint=',
      ],
    );
  if (verb === 'pread' || verb === 'truncate')
    return rest.length === 0 ? plain(namesIn(text, 'file')) : [];
  if (verb === 'push') return [queues, labels][rest.length] ?? [];
  if (verb === 'take') return rest.length === 1 ? queues : [];
  if (verb === 'mremap') return rest.length === 1 ? labels : [];
  if (verb === 'expect') return [plain(PROCESS_SUBJECTS), labels][rest.length] ?? [];
  if (verb === 'madvise' && rest.length === 1) return plain(['dontneed']);
  return rest.length === 0 && verb !== 'fork' && verb !== 'exit' ? labels : [];
}

function forMachine([verb, key, ...rest]: string[], text: string): Completion[] {
  if (verb === undefined)
    return [
      ...plain(namesIn(text, 'spawn|fork|thread').map((name) => `${name}:`)),
      ...documented(OPENERS),
    ];
  if (verb === 'set' && key === undefined)
    return SETTING_NAMES.map((label) => ({ label, detail: SETTINGS[label].about }));
  if (verb === 'set' && rest.length === 0 && SETTING_NAMES.includes(key as SettingName))
    return plain(choicesOf(key as SettingName));
  if (verb === 'change' && key === undefined) return plain(namesIn(text, 'let'));
  if (verb === 'expect' && key === undefined) {
    return MACHINE_SUBJECTS.map((label) => ({
      label,
      detail: (COUNTERS as Record<string, string>)[label],
    }));
  }
  return verb === 'expect' && key === 'status' && rest.length === 1 ? plain(STATUSES) : [];
}

export function completeScenario({
  state,
  pos,
  explicit,
}: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  const [, process, words = '', typed = ''] =
    /^(\s*[^\s:[]+\s*:)?(.*?)([^\s]*)$/.exec(before) ?? [];
  if (before.includes('#') || (typed === '' && !explicit)) return null;
  const suggest = process ? forProcess : forMachine;
  const options = suggest(words.toLowerCase().match(/\S+/g) ?? [], state.doc.toString());
  // With the word complete, Enter must start a new line and not pick a longer word.
  return options.some(({ label }) => label === typed)
    ? null
    : { from: pos - typed.length, options };
}
