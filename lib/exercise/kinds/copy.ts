// Who gets a copy, when a family that shares one page reads, writes and exits.
import { someOf, spellNames } from '../forms.ts';
import { eventsOf, type Kind, type Outcome } from '../kind.ts';

/** As many as the picture shows at any width. */
const FAMILY = ['ann', 'bob', 'cat'];

function explain(outcome: Outcome): string[] {
  const { process, verb } = outcome.command;
  if (verb !== 'write') return [];
  if (eventsOf([outcome], 'page_copied').length > 0)
    return [`When ${process} writes, the frame is still shared, so ${process} gets a copy.`];
  return [`When ${process} writes, nobody else maps that frame, so ${process} keeps it.`];
}

export const copy: Kind = {
  title: 'Who gets the copy?',
  lesson: 'fork-and-cow',
  picture: ['memory'],
  views: ['memory'],
  draft(random) {
    const setup = ['spawn ann', 'ann: mmap heap 1p rw', 'ann: write heap 7'];
    for (const [born, child] of FAMILY.slice(1).entries()) {
      const parent = random.pick(FAMILY.slice(0, born + 1));
      if (born > 0 && random.oneIn(3)) setup.push(`${random.pick(['ann', 'bob'])}: write heap 8`);
      setup.push(`${parent}: fork ${child}`);
    }
    // The last always writes, since by then it may be the only mapper.
    const lines = random.shuffled(FAMILY).map((who, index) => {
      const write = `write heap ${11 + index}`;
      return `${who}: ${index === 2 ? write : random.pick([write, write, write, write, 'read heap', 'exit'])}`;
    });
    return {
      setup,
      lines,
      form: someOf(FAMILY),
      ask: 'During the numbered lines, which processes get a copy of the page, in a new frame?',
      facts: () => [
        { paragraph: '`heap` is one page of private anonymous memory. These lines have run:' },
        { history: setup },
        { paragraph: 'Now these run, in order:' },
        { lines },
      ],
      solve: (outcomes) => ({
        answer: spellNames(eventsOf(outcomes, 'page_copied').map(({ task }) => task.name)),
        reason: outcomes.flatMap(explain).join(' '),
      }),
    };
  },
};
