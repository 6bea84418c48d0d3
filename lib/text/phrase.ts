// Sentences made of pieces, so that names can be drawn as names and users' text stays text.

export type Piece =
  string | { readonly code: string } | { readonly process: string; readonly pid: number };
export type Phrase = readonly Piece[];

export function say(
  strings: TemplateStringsArray,
  ...values: (Piece | Phrase | number | bigint)[]
): Phrase {
  return strings.flatMap((text, index) => {
    const value = values[index] ?? '';
    return [
      text,
      typeof value === 'number' || typeof value === 'bigint' ? String(value) : value,
    ].flat();
  });
}

export const code = (text: string): Piece => ({ code: text });
export const who = ({ name, pid }: { name: string; pid: number }): Piece => ({
  process: name,
  pid,
});

export function plainText(phrase: Phrase): string {
  return phrase
    .map((it) => (typeof it === 'string' ? it : 'code' in it ? it.code : it.process))
    .join('');
}

/** anon_vmas go by letters, so that they are not mistaken for frames: A to Z, then AA. */
export function letter(id: number): string {
  return (
    (id > 26 ? letter(Math.floor((id - 1) / 26)) : '') + String.fromCharCode(65 + ((id - 1) % 26))
  );
}

/** Which page of which file a frame of the page cache holds. */
export function filePage({ file, index }: { file: string; index: bigint }): string {
  return `page ${index} of ${file || 'shared memory'}`;
}
