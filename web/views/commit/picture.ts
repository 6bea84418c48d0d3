// Overcommit: the memory that has been promised, against the memory that there is.
import type { Picture } from '../../stage/picture.ts';
import { row } from '../../ui/tables/table.ts';
import type { CommitCapture } from './capture.ts';
import { layOutCommit, ruleOf, sizeOf } from './layout.ts';

export default {
  layOut: layOutCommit,
  leads: true,
  emphasise: ({ event, command, refused }) => ({
    active: refused ? [] : [`promise:${'task' in event ? event.task.pid : command?.pid}`],
  }),
  tables: ({ snapshot, about }) => {
    const { promises, ram, swap, counters, refused } = snapshot;
    return [
      {
        caption: 'Promised memory',
        heads: ['Process', 'Promised', 'Used'],
        rows: promises.map(({ pid, name, committed, used }) =>
          row(about(`promise:${pid}`), name, sizeOf(committed), sizeOf(used)),
        ),
        empty: 'Nothing has been promised.',
        note: `${sizeOf(counters.committed_pages)} is promised, and RAM and swap hold ${sizeOf(ram + swap)}. ${ruleOf(snapshot)[0]}.${refused ? ` ${refused.name} was refused ${sizeOf(refused.pages)}.` : ''}`,
      },
    ];
  },
} satisfies Picture<CommitCapture>;
