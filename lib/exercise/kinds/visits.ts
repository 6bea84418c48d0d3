// How many VMAs a walk of the reverse map visits, in a family with anon_vma chains.
import { listOf } from '../../text/index.ts';
import { NUMBER } from '../forms.ts';
import { eventsOf, type Kind, sure } from '../kind.ts';

const FAMILY = ['ann', 'bob', 'cat', 'dan', 'eve', 'fay', 'gus', 'hal', 'ivy'];

export const visits: Kind = {
  title: 'How many VMAs does the walk visit?',
  lesson: 'reverse-map',
  picture: ['memory'],
  views: ['rmap'],
  draft(random) {
    const family = FAMILY.slice(0, random.between(5, FAMILY.length));
    const history = ['spawn ann', 'ann: mmap heap 1p rw', 'ann: write heap 7'];
    for (const [born, child] of family.slice(1).entries()) {
      // The youngest fork most, which makes the family deep.
      const parent = random.pick(family.slice(Math.max(0, born - 2), born + 1));
      if (born > 0 && random.oneIn(4)) history.push(`${parent}: write heap ${10 + born}`);
      history.push(`${parent}: fork ${child}`);
    }
    const [asker, writer, leaver] = random.shuffled(family);
    history.push(`${writer}: write heap 42`);
    if (random.oneIn(2)) history.push(`${leaver}: exit`);
    return {
      setup: ['set rmap_early_exit off', 'set anon_vma_reuse off', ...history],
      lines: [`${asker}: rmap heap`],
      form: NUMBER,
      ask: `The kernel walks the reverse map of the frame that ${asker} now maps. How many VMAs does it visit?`,
      facts: () => [
        {
          paragraph:
            "`heap` is one page of private anonymous memory. At a fork, the child's VMA joins every anon_vma that lists its parent's, and gets one of its own. After a write, the writer's frame points at the writer's own anon_vma. A walk never stops early. These lines have run:",
        },
        { history },
      ],
      solve(outcomes) {
        const tried = eventsOf(outcomes, 'rmap_visit');
        const names = (some: typeof tried): string =>
          listOf(some.map(({ task }) => task.name).sort(), 'and');
        const { value } = sure(eventsOf(outcomes, 'rmap_start')[0]).frame;
        // No two lines write the same number.
        const [maker] = sure(history.find((it) => it.endsWith(`write heap ${value}`))).split(':');
        const misses = tried.filter(({ hit }) => !hit);
        const waste =
          misses.length > 0
            ? ` It finds another frame at ${names(misses)}, but a miss is a visit too.`
            : '';
        return {
          answer: String(tried.length),
          reason: `The frame holds the ${value} that ${maker} wrote, so it points at ${maker}'s anon_vma. That lists a VMA for ${names(tried)}, and the walk tries each.${waste}`,
        };
      },
    };
  },
};
