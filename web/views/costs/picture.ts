// What accesses cost, measured between the scenario's `sample` lines.

import { duration, number } from '../../../lib/text/index.ts';
import { labelOf } from '../../../lib/timeline/index.ts';
import { stack } from '../../stage/compose.ts';
import { isNarrow } from '../../stage/metrics.ts';
import type { Picture } from '../../stage/picture.ts';
import { row } from '../../ui/tables/table.ts';
import { defined } from '../common/focus.ts';
import { layOutCurve, speedOf } from './curve.ts';
import { layOutRuler } from './ruler.ts';
import { stretchesIn } from './stretches.ts';
import style from './style.css?inline';

const [MAX_BARS, MAX_POINTS] = [5, 8];

export default {
  layOut(step, metrics, { run, range }) {
    const width = isNarrow(metrics) ? metrics.width : Math.min(metrics.width, 700);
    const [bars, points] = [
      stretchesIn(run, range, step, MAX_BARS),
      stretchesIn(run, range, step, MAX_POINTS),
    ];
    return defined([
      step.views.includes('costs') && layOutRuler(bars.past, bars.all.length, width),
      step.views.includes('speed') && layOutCurve(points.all, points.past, width),
    ]).reduce(stack);
  },
  tables: ({ run, range, snapshot }) => [
    {
      caption: 'What accesses cost',
      heads: ['Sample', 'Accesses', 'Faults', 'Major faults', 'Average time', 'Accesses a second'],
      rows: stretchesIn(run, range, snapshot, MAX_POINTS).past.map((it) =>
        row(
          it.now === snapshot.now,
          labelOf(it),
          ...[it.accesses, it.faults, it.majorFaults].map(number),
          duration(Math.round(it.nsEach)),
          number(speedOf(it)),
        ),
      ),
      empty: 'No "sample NAME" line has run yet.',
    },
  ],
  style,
} satisfies Picture;
