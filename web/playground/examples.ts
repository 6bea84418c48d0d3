// The playground's examples. Each file's first line is a comment that gives its title.

const FILES = import.meta.glob<string>('../../lessons/examples/*.scn', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const EXAMPLES: readonly { readonly title: string; readonly text: string }[] = Object.values(
  FILES,
).map((text) => ({ title: /^# (.*)/.exec(text)?.[1] ?? '', text }));
