// Which page reclaim evicts, after second reads and young bits have saved some near the tail.
import type { FrameRecord } from '../../../wasm/index.ts';
import { onePageOf } from '../forms.ts';
import { eventsOf, type Kind, type Outcome, sure } from '../kind.ts';
import { upTo } from '../random.ts';

/** With the photo, as many pages as a belt shows whole. */
const NOTES = 6;

const nameOf = ({ file, index }: FrameRecord): string => `${file}[${index}]`;
const pread = (page: number): string => `ann: pread notes ${page}p 1p`;

function explain({ events }: Outcome, index: number): string[] {
  const moves = events.flatMap((event) => {
    if (event.kind === 'page_promoted') return [`promotes \`${nameOf(event.frame)}\`, read twice`];
    if (event.kind === 'scan_verdict' && event.verdict === 'activate')
      return [`promotes the young \`${nameOf(event.frame)}\``];
    return event.kind === 'evict' ? [`evicts \`${nameOf(event.frame)}\` from the tail`] : [];
  });
  return moves.length > 0 ? [`Line ${index + 1} ${moves.join(', then ')}.`] : [];
}

export const evict: Kind = {
  title: 'Which page is evicted?',
  lesson: 'two-lists',
  picture: ['lists'],
  views: ['lists'],
  draft(random) {
    const notes = random.shuffled(upTo(NOTES));
    const fill = notes.map(pread);
    fill.splice(random.between(0, 3), 0, 'ann: read photo');

    // Some of the oldest notes are read again, and one further on. The newest is left alone, since
    // a read of the page that was read last need not count as a use.
    const passed = random.between(0, NOTES - 2);
    const again = [
      ...notes.slice(0, passed),
      ...random.shuffled(notes.slice(passed + 1, -1)).slice(0, 2),
    ];
    const lines = random.shuffled(again.map(pread));
    if (random.oneIn(2)) lines.splice(random.between(0, lines.length - 1), 0, 'reclaim 1p');
    lines.push('reclaim 1p');
    return {
      setup: [
        'set swap 0',
        'set swap_cluster_max 1',
        `file notes ${NOTES}p`,
        'file photo 1p',
        'spawn ann',
        'ann: mmap photo 1p r file=photo',
        ...fill,
      ],
      lines,
      form: onePageOf([...upTo(NOTES).map((page) => `notes[${page}]`), 'photo[0]']),
      ask: 'Which page does the last line evict?',
      facts: (machine) => [
        {
          paragraph:
            'Reclaim follows Linux 2.6.31. The active list is empty. This is the inactive list, from its head down to its tail:',
        },
        {
          head: ['Page', 'State'],
          rows: machine.lru('inactive_file').map((frame) => {
            const young = machine.mappers(frame.pfn).some((it) => it.hit && it.young);
            return [nameOf(frame), young ? 'mapped, young' : 'seen once'];
          }),
        },
        {
          paragraph:
            '`pread notes 2p 1p` reads `notes[2]`, and `reclaim 1p` scans until it has freed one frame. Now these run:',
        },
        { lines },
      ],
      solve: (outcomes) => ({
        answer: nameOf(sure(eventsOf(outcomes, 'evict').at(-1)).frame),
        reason: outcomes.flatMap(explain).join(' '),
      }),
    };
  },
};
