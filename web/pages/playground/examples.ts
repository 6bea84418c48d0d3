// The playground's examples. Each file's first line is a comment that gives its title,
// and its second may be `# views: …`.
import type { View } from '../../../lib/lesson/index.ts';
import { parseViews } from '../../../lib/link/index.ts';

const FILES = import.meta.glob<string>('../../../lessons/examples/*.scn', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const EXAMPLES: readonly { readonly title: string; readonly text: string }[] = Object.values(
  FILES,
).map((text) => ({ title: /^# (.*)/.exec(text)?.[1] ?? '', text }));

/** The views that an example asks for, if it does. */
export function viewsFor(text: string): View[] | undefined {
  const names = /^# views: (.*)$/m.exec(EXAMPLES.find((it) => it.text === text)?.text ?? '')?.[1];
  return names === undefined ? undefined : parseViews(names);
}
