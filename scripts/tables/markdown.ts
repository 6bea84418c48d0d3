// The generated parts of the manual. Each lies between `<!-- generated SOURCE WORD… -->` and
// `<!-- end -->`, on lines of its own or inside one cell of a table.

const PART = /(<!-- generated (\S+)(.*?) -->).*?<!-- end -->/gs;

/** Gives the text of one part, from the words of its marker. */
export type Writer = (words: readonly string[]) => string | Promise<string>;

export const sourcesIn = (page: string): string[] =>
  [...page.matchAll(PART)].map(([, , source = '']) => source);

/** The page, with every part of that source written afresh. */
export async function rewrite(page: string, source: string, write: Writer): Promise<string> {
  let [result, done] = ['', 0];
  for (const { 0: whole, 1: open, 2: name, 3: words = '', index } of page.matchAll(PART)) {
    if (name !== source) continue;
    const text = await write(words.match(/\S+/g) ?? []);
    const gap = text.includes('\n') ? '\n\n' : '';
    result += `${page.slice(done, index)}${open}${gap}${text}${gap}<!-- end -->`;
    done = index + whole.length;
  }
  return result + page.slice(done);
}

/** The first `labels` columns are text, and the rest are figures. */
export function table(head: readonly string[], rows: readonly string[][], labels = 1): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const rule = `|${head.map((_, column) => (column < labels ? '---' : '--:')).join('|')}|`;
  return [line(head), rule, ...rows.map(line)].join('\n');
}
