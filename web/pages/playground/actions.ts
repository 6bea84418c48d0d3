// The scenario lines that a click in the picture can add.
import type { Node } from '../../stage/scene.ts';

export interface Action {
  readonly label: string;
  readonly line: string;
}

/** `stem`, or `stem2` and so on: the first that the scenario does not mention. */
function freshName(stem: string, text: string): string {
  const code = text.replace(/#.*/g, '');
  const base = code.includes(`${stem}{`) ? `new_${stem}` : stem;
  const words = new Set(code.match(/[\w.-]+/g));
  for (let turn = 1; ; turn++) {
    const name = turn === 1 ? base : `${base}${turn}`;
    if (!words.has(name)) return name;
  }
}

/** Each write gets a number of its own, so that copies can be told apart. */
const freshValue = (text: string): number => 40 + (text.match(/\bwrite\b/gi)?.length ?? 0);

export function actionsFor(node: Node | undefined, text: string): Action[] {
  if (!node?.subject) return [];
  const { process, page } = node.subject;
  if (page === undefined) {
    return [
      { label: 'Fork', line: `${process}: fork ${freshName('child', text)}` },
      { label: 'Map 2 pages', line: `${process}: mmap ${freshName('area', text)} 2p rw` },
      { label: 'Exit', line: `${process}: exit` },
    ];
  }
  return [
    { label: 'Read', line: `${process}: read ${page}` },
    { label: 'Write', line: `${process}: write ${page} ${freshValue(text)}` },
    { label: 'Find its PTEs', line: `${process}: rmap ${page}` },
    { label: 'Unmap', line: `${process}: munmap ${page}` },
  ];
}

export const append = (text: string, line: string): string =>
  `${text.trimEnd()}\n${line}\n`.trimStart();
