// Finds the line of C that each tracepoint reports on. A tracepoint only watches, so it is that
// other line which a student should be shown.

import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/cpp';

const TRACEPOINT = /^TRACE(_CALL)?\(/;
/** Statements that only keep accounts, or pass a failure on. */
const BOOKKEEPING =
  /^(TRACE|BUG_ON|charge|\(void\)|lock_release|.*last_hit|if \(!?\*?(status|page|tracing_on\(\))\)\s+(return|break)|(machine->)?counters[.-]|if \([^;]*\)\s+(TRACE|machine->counters))/;
const BRANCHES = ['IfStatement', 'ForStatement', 'WhileStatement'];

/** The nearest earlier statement that does something; else the test that led here; else the function. */
function workBefore(statement: SyntaxNode, source: string): SyntaxNode {
  const textOf = ({ from, to }: SyntaxNode): string => source.slice(from, to);
  const { parent } = statement;
  if (!parent) return statement;
  if (parent.name === 'FunctionDefinition' || BRANCHES.includes(parent.name)) return parent;
  for (let node = statement.prevSibling; node; node = node.prevSibling) {
    const works =
      node.name.endsWith('Statement') ||
      (node.name === 'Declaration' && textOf(node).includes('('));
    if (works && !BOOKKEEPING.test(textOf(node))) return node;
  }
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
