import { toString as textOf } from 'mdast-util-to-string';

/** All that a reader gets from a lesson, in a form that does not depend on the Markdown library. */
export function contentsOf({ introduction, parts, ...rest }) {
  return {
    ...rest,
    introduction: textOf(introduction),
    parts: parts.map(({ prose, question, recap, ...part }) => ({
      ...part,
      prose: textOf(prose),
      prompt: textOf(question?.prompt),
      options: question?.options.map((it) => [it.correct, textOf(it.text), textOf(it.feedback)]),
      recap: textOf(recap),
    })),
  };
}
