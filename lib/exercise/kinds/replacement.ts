// Fill in the textbook's table, cell by cell, from where the frames are first full.
import { POLICY_NAMES, type Policy } from '../../scenario/index.ts';
import { count, listOf } from '../../text/index.ts';
import { contentsOf, victimAt } from '../../trace/index.ts';
import { amount, gridOf } from '../forms.ts';
import { type Kind, sure } from '../kind.ts';
import { upTo } from '../random.ts';

const LENGTH = 12;
const HAND =
  "has a hand that starts at frame 1 and goes round. It clears each bit that is set, evicts the first page whose bit is clear, and moves one frame on. A hit sets a page's bit";

const RULES = {
  fifo: 'evicts the page that came in first',
  lru: 'evicts the page whose last use is longest ago',
  opt: 'evicts the page whose next use is furthest off. Of pages that are never used again, it takes the one whose last use is longest ago',
  clock: `${HAND}, and a new page's bit starts set`,
  'second-chance': `${HAND}, and a new page's bit starts clear`,
  mru: 'evicts the page that was used last',
  lfu: 'evicts the page with the fewest uses since it came in. Of several, it takes the one whose last use is longest ago',
} satisfies Partial<Record<Policy, string>>;
const SWEPT = 'the first that the hand finds with its bit clear';
/** Why a page was the victim, and what a hit does. */
const REASONS: Record<keyof typeof RULES, readonly [victim: string, hit: string]> = {
  fifo: ['the oldest arrival', 'does not make its page any younger'],
  lru: ['unused for longest', 'makes its page the most recently used'],
  opt: ['not needed for longest', 'changes nothing'],
  clock: [SWEPT, "sets its page's bit"],
  'second-chance': [SWEPT, "sets its page's bit"],
  mru: ['the one used last', 'makes its page the next to go'],
  lfu: ['the least used', "adds one to its page's uses"],
};
/** The usual three come twice as often. */
const DRAW = ['fifo', 'lru', 'opt', ...Object.keys(RULES)] as (keyof typeof RULES)[];

export const replacement: Kind = {
  title: 'Fill in the replacement table',
  lesson: 'textbook-to-linux',
  picture: ['textbook'],
  views: ['textbook'],
  draft(random) {
    const [policy, frames] = [random.pick(DRAW), random.oneIn(4) ? 4 : 3];
    const pages = random.shuffled(upTo(frames + 2).map((it) => it + 1));
    const string = pages.slice(0, frames);
    while (string.length < LENGTH)
      string.push(random.pick(pages.filter((it) => it !== string.at(-1))));
    const [filling, asked] = [string.slice(0, frames), string.slice(frames)];
    return {
      setup: ['spawn app', `references ${string}`],
      lines: [`app: replay ${policy} ${frames}`],
      form: gridOf(
        {
          rows: upTo(frames).map((it) => `Frame ${it + 1}`),
          columns: asked.map(String),
          cells: upTo(frames * asked.length).map(() => amount()),
        },
        'Put a page number in every cell.',
      ),
      ask: 'Which page is in each frame, after each of the remaining references?',
      caption: 'The table so far',
      ...((policy === 'opt' || REASONS[policy][0] === SWEPT) && { lesson: 'optimum-and-clock' }),
      drawnAt: { event: 'reference', nth: frames },
      facts: () => [
        {
          paragraph: `A process has ${frames} frames, and uses these pages in turn: ${string.join(', ')}. ${POLICY_NAMES[policy]} ${RULES[policy]}.`,
        },
        {
          paragraph: `Pages ${listOf(filling.map(String), 'and')} fill frames 1 to ${frames}, in that order. From then on, a new page takes the frame of the page that it evicts.`,
        },
      ],
      solve(_, machine) {
        const replay = sure(machine.replays().at(-1));
        const columns = contentsOf(replay).slice(frames);
        const evictions = string.flatMap((page, at) =>
          victimAt(replay, at) === undefined
            ? []
            : `Column ${at - frames + 1}: page ${page} misses, and evicts ${victimAt(replay, at)}, ${REASONS[policy][0]}.`,
        );
        return {
          answer: upTo(frames)
            .flatMap((slot) => columns.map((it) => it[slot]))
            .join(' '),
          reason: [
            ...evictions,
            `Every other reference is a hit, which ${REASONS[policy][1]}. With the first ${frames}, that is ${count(replay.misses, 'miss', 'misses')}.`,
          ].join('\n'),
        };
      },
    };
  },
};
