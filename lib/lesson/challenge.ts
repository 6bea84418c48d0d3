// Reads a `:::challenge`: a scenario of its own, with gaps for the student, and goals for its run.
import type { Code, List, RootContent } from 'mdast';
import type { ContainerDirective } from 'mdast-util-directive';
import { fail, oneOf, quote, splitLines } from '../text/index.ts';
import type { Block, Challenge, Goal, View } from './lesson.ts';
import { everyNode, placeOf } from './markdown.ts';
import { proseOf } from './prose.ts';
import { parseStage } from './stage.ts';

const [USUAL_LINES, MAX_LINES, MAX_GOALS] = [10, 100, 20];

const SAFEGUARDS = ['pte_recheck', 'reclaim_flush', 'walk_trylock', 'xuid_check', 'owner_check'];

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

const SCHEDULE = /^\s*parallel\s+schedule\b/i;

/** A race is one scenario, and its schedule's line is the only one that the student changes. */
function parseRace(node: ContainerDirective): Block[] {
  const [scenario, ...more] = node.children.filter((it) => isCode(it, 'scenario', 'edit'));
  const lines = splitLines(scenario?.value ?? '');
  const at = lines.findIndex((it) => SCHEDULE.test(it));
  if (
    !scenario ||
    more.length > 0 ||
    at < 0 ||
    at !== lines.findLastIndex((it) => SCHEDULE.test(it))
  )
    fail(placeOf(node), 'expected one scenario block in this race, with one "parallel schedule"');
  const solution = node.children.find((it) => isCode(it, 'solution'));
  if (!solution || !SCHEDULE.test(solution.value))
    fail(placeOf(solution ?? node), 'expected a solution block, such as: parallel schedule 0 1 0');
  const line = placeOf(scenario).line + 1;
  const edit = {
    ...{ allow: ['parallel schedule'], lines: 1 },
    ...{ solution: solution.value, solutionLine: placeOf(solution).line + 1 },
  };
  return [
    { text: lines.slice(0, at).join('\n'), line },
    { text: lines[at] ?? '', line: line + at, edit },
    { text: lines.slice(at + 1).join('\n'), line: line + at + 1 },
  ];
}

export function parseChallenge(node: ContainerDirective, views: readonly View[]): Challenge {
  const { children } = node;
  const place = placeOf(node);
  const stray = children.find(
    (it) => it.type.endsWith('Directive') || (it.type === 'heading' && it.depth === 2),
  );
  if (stray)
    fail(place, `expected a ":::" to close this challenge, before line ${placeOf(stray).line}`);
  const { from = '1', race, ...attributes } = node.attributes ?? {};
  const safeguard =
    typeof race === 'string' ? oneOf(race, SAFEGUARDS, 'a safeguard', place) : undefined;
  const blocks = safeguard ? parseRace(node) : parseBlocks(children);
  if (!blocks.some(({ edit }) => edit)) fail(place, 'expected an edit block in this challenge');
  const goals = children.filter(isGoalList).flatMap(parseGoals);
  if (goals.length === 0 || goals.length > MAX_GOALS)
    fail(
      place,
      `expected a list of 1 to ${MAX_GOALS} goals, such as - [No copy is made](goal "cow_copies == 0")`,
    );
  if (!blocks[Number(from) - 1])
    fail(place, `expected from to be a block's number, 1 to ${blocks.length}`);
  const solved = children.findIndex((it) => isCode(it, 'solution'));
  const isProse = (it: RootContent): boolean =>
    !(it.type === 'blockquote' || isCode(it, 'scenario', 'edit', 'solution') || isGoalList(it));
  return {
    line: place.line,
    end: node.position?.end.line ?? place.line,
    views: safeguard ? ['race', 'stacks'] : views,
    safeguard,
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
