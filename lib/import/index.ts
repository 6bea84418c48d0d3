// What real Linux says of a process or a machine, read into a scenario or into figures to draw.

export { type Imported, importText, type Options } from './import.ts';
export { isImported, kindOf, MAX_BYTES, TOO_LONG } from './kinds.ts';
export { describeNotes, type Notes } from './notes.ts';
export { type OomReport, type Suspect, whyChosen } from './oom.ts';
export { FATES, type Fate, type Part, type Ram, summaryOf } from './ram.ts';
export { STRANGERS, Strangers } from './strace.ts';
