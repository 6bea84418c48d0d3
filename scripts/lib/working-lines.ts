// Finds the line of C that each tracepoint reports on. A tracepoint only watches, so it is that
// other line which a student should be shown.

import { parser } from '@lezer/cpp';

type SyntaxNode = ReturnType<typeof parser.parse>['topNode'];

const TRACEPOINT = /^TRACE(_CALL)?\(/;
/** Statements that only keep accounts, or pass a failure on. */
const BOOKKEEPING =
  /^(TRACE|BUG_ON|charge|\(void\)|lock_release|pte_(chain_)?unlock|hold_page|.*last_hit|if \(!?\*?(status|page|tracing_on\(\))\)\s+(return|break)|(machine->)?counters[.-]|if \([^;]*\)\s+(TRACE|machine->counters))/;
/** A test of flags that only chooses whether to trace. One with `==` says which case this is. */
const CHOOSES_TRACEPOINT = /^if \((?![^)]*==)[^(]*\)\s+TRACE/;
const LEAVES = /\b(return|continue|break|goto)\b/;
/** Setting aside an entry that holds no frame is not the work of the step that follows. */
const OTHER_FORMAT = /^if \((is_swap_pte|pte_file)\(/;
const BRANCHES = ['IfStatement', 'ForStatement', 'WhileStatement'];

/** An `if` that falls through may have done nothing, but one that leaves has decided that we are here. */
function works({ name, from, to }: SyntaxNode, source: string): boolean {
  const text = source.slice(from, to);
  if (BOOKKEEPING.test(text)) return false;
  if (name === 'IfStatement') return LEAVES.test(text) && !OTHER_FORMAT.test(text);
  return name.endsWith('Statement') || (name === 'Declaration' && text.includes('('));
}

/** The nearest earlier statement that does something; else the test that led here; else the function. */
function workBefore(statement: SyntaxNode, source: string): SyntaxNode {
  const { parent } = statement;
  if (!parent) return statement;
  const around = source.slice(parent.from, parent.to);
  if (CHOOSES_TRACEPOINT.test(around)) return workBefore(parent, source);
  if (parent.name === 'FunctionDefinition' || BRANCHES.includes(parent.name)) return parent;
  for (let node = statement.prevSibling; node; node = node.prevSibling)
    if (works(node, source)) return node;
  return workBefore(parent, source);
}

export function workingLines(source: string): Record<number, number> {
  const lineAt = (offset: number): number => source.slice(0, offset).split('\n').length;
  const work: Record<number, number> = {};
  // The parser is for C++, which has a keyword `new`, and no designated arguments.
  const plain = source.replace(/\bnew\b/g, 'now').replace(/(?<=, )\.(?=\w+ =)/g, ' ');
  parser.parse(plain).iterate({
    enter({ name, from, to, node }) {
      if (name !== 'ExpressionStatement' || !TRACEPOINT.test(source.slice(from, to))) return;
      const line = lineAt(workBefore(node, source).from);
      for (let own = lineAt(from); own <= lineAt(to); own++) work[own] = line;
    },
  });
  return work;
}
