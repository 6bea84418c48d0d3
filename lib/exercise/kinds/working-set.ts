// The working set at two times, in a string that moves from one locality to another.
import { workingSetAt } from '../../trace/index.ts';
import { labelled, SOME_PAGES } from '../forms.ts';
import { type Kind, sure } from '../kind.ts';
import { upTo } from '../random.ts';

const LENGTH = 12;

export const workingSet: Kind = {
  title: 'The working set',
  lesson: 'working-set',
  picture: ['textbook'],
  views: ['textbook'],
  draft(random) {
    const window = random.between(3, 5);
    const pages = random.shuffled(upTo(7).map((it) => it + 1));
    const change = random.between(5, 8);
    const string = upTo(LENGTH).map((at) =>
      random.pick(at < change ? pages.slice(0, 4) : pages.slice(3)),
    );
    const times = [random.between(window + 1, 8), random.between(9, LENGTH)];
    return {
      setup: ['spawn app', `references ${string}`],
      lines: [`app: replay working-set ${window}`],
      form: labelled(
        times.map((time) => [`At time ${time}`, SOME_PAGES]),
        SOME_PAGES.hint,
      ),
      ask: 'Which pages are in the working set?',
      drawnAt: { event: 'replay' },
      until: { event: 'reference', nth: sure(times.at(-1)) },
      facts: () => [
        {
          paragraph: `A process uses these pages, one at each time from 1 to ${LENGTH}: ${string.join(', ')}.`,
        },
        {
          paragraph: `The window is ${window} references. So the working set at a time is the pages of the last ${window} references, counting the one made at that time.`,
        },
      ],
      solve(_, machine) {
        const sets = times.map((time) => workingSetAt(sure(machine.replays().at(-1)), time - 1));
        const reasons = times.map(
          (time, at) =>
            `At time ${time}, the window is times ${time - window + 1} to ${time}. They use ${string.slice(time - window, time).join(', ')}, so the set is {${sets[at]?.join(', ')}}.`,
        );
        return { answer: sets.join(' '), reason: reasons.join('\n') };
      },
    };
  },
};
