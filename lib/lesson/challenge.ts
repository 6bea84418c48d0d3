// Reads a `:::challenge`: a scenario of its own, with gaps for the student, and goals for its run.
import type { Code, List, RootContent } from 'mdast';
import type { ContainerDirective } from 'mdast-util-directive';
import { fail, oneOf, quote } from '../text/index.ts';
import type { Block, Challenge, Goal, View } from './lesson.ts';
import { everyNode, placeOf } from './markdown.ts';
import { proseOf } from './prose.ts';
import { parseStage } from './stage.ts';

const [USUAL_LINES, MAX_LINES, MAX_GOALS] = [10, 100, 20];

export const isChallenge = (node: RootContent): node is ContainerDirective =>
  node.type === 'containerDirective' && node.name.toLowerCase() === 'challenge';

const isCode = (node: RootContent, ...langs: string[]): node is Code =>
  node.type === 'code' && langs.includes(node.lang ?? '');

export const isGoalList = (node: RootContent): node is List =>
  node.type === 'list' && everyNode([node]).some((it) => it.type === 'link' && it.url === 'goal');

function parseGoals({ children }: List): Goal[] {
  return children.map((item) => {
    const [paragraph, ...more] = item.children;
    const [link, ...after] = paragraph?.type === 'paragraph' ? paragraph.children : [];
    if (
      link?.type !== 'link' ||
      link.url !== 'goal' ||
      !link.title ||
      more.length + after.length > 0
    )
      fail(
        placeOf(item),
        'expected a goal, and nothing else: - [No copy is made](goal "cow_copies == 0")',
      );
    return { text: proseOf(link.children), query: link.title, line: placeOf(item).line };
  });
}

/** What follows the word `edit`, such as `allow="app: read, app: write" lines=4`. */
function parseLimits(node: Code): { allow: string[]; lines: number } {
  const place = placeOf(node);
  const limits = { allow: '', lines: String(USUAL_LINES) };
  const rest = (node.meta ?? '').replace(
    /(\w+)=(?:["“„]([^"“”]*)["”“]|(\S+))/g,
    (_, key, quoted, bare) => {
      limits[oneOf(key, ['allow', 'lines'], 'an attribute of edit', place)] = quoted ?? bare;
      return '';
    },
  );
  if (rest.trim()) fail(place, `expected allow="…" or lines=N, not ${quote(rest.trim())}`);
  const allow = limits.allow.split(',').flatMap((it) => it.trim() || []);
  if (allow.length === 0)
    fail(place, 'expected the lines that may be written, as in allow="app: read, set ram"');
  const lines = Number(limits.lines);
  if (!Number.isInteger(lines) || lines < 1 || lines > MAX_LINES)
    fail(place, `expected lines to be 1 to ${MAX_LINES}`);
  return { allow, lines };
}

function parseBlocks(nodes: readonly RootContent[]): Block[] {
  const solutions = nodes.filter((it) => isCode(it, 'solution'));
  const blocks = nodes
    .filter((it) => isCode(it, 'scenario', 'edit'))
    .map((node): Block => {
      const block = { text: node.value, line: placeOf(node).line + 1 };
      if (node.lang === 'scenario') return block;
      const limits = parseLimits(node);
      const solution =
        solutions.shift() ?? fail(placeOf(node), 'expected a solution block for this edit block');
      const solutionLine = placeOf(solution).line + 1;
      return { ...block, edit: { ...limits, solution: solution.value, solutionLine } };
    });
  if (solutions[0]) fail(placeOf(solutions[0]), 'this solution has no edit block');
  return blocks;
}

export function parseChallenge(node: ContainerDirective, views: readonly View[]): Challenge {
  const { children } = node;
  const place = placeOf(node);
  const stray = children.find(
    (it) => it.type.endsWith('Directive') || (it.type === 'heading' && it.depth === 2),
  );
  if (stray)
    fail(place, `expected a ":::" to close this challenge, before line ${placeOf(stray).line}`);
  const blocks = parseBlocks(children);
  if (!blocks.some(({ edit }) => edit)) fail(place, 'expected an edit block in this challenge');
  const goals = children.filter(isGoalList).flatMap(parseGoals);
  if (goals.length === 0 || goals.length > MAX_GOALS)
    fail(
      place,
      `expected a list of 1 to ${MAX_GOALS} goals, such as - [No copy is made](goal "cow_copies == 0")`,
    );
  const { from = '1', ...attributes } = node.attributes ?? {};
  if (!blocks[Number(from) - 1])
    fail(place, `expected from to be a block's number, 1 to ${blocks.length}`);
  const solved = children.findIndex((it) => isCode(it, 'solution'));
  const isProse = (it: RootContent): boolean =>
    !(it.type === 'blockquote' || isCode(it, 'scenario', 'edit', 'solution') || isGoalList(it));
  return {
    line: place.line,
    end: node.position?.end.line ?? place.line,
    views,
    pace: 'step',
    from: Number(from),
    ...parseStage({ ...node, attributes }),
    prose: proseOf(children.slice(0, solved).filter(isProse)),
    goals,
    blocks,
    hints: children.flatMap((it) => (it.type === 'blockquote' ? [proseOf(it.children)] : [])),
    explanation: proseOf(children.slice(solved).filter(isProse)),
  };
}
