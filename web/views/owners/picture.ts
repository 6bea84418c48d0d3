// Clearing frames, and the proposal to skip that.

import type { Picture } from '../../stage/picture.ts';
import type { OwnersCapture } from './capture.ts';
import { cardKey, layOutOwners } from './layout.ts';
import style from './style.css?inline';
import { ownerTables } from './tables.ts';

export default {
  layOut: layOutOwners,
  emphasise({ event }) {
    const card = 'frame' in event ? cardKey(event.frame) : '';
    const tag = 'frame' in event ? `tag:${event.frame.pfn}` : '';
    return {
      active: [card || ('task' in event ? `holder:${event.task.pid}` : '')],
      // What is read comes out of the frame, and the tags that are compared come from their owners.
      origins: new Map([
        ['reading', card],
        ['check:left', event.kind === 'ptrace' ? `holder:${event.tracer.pid}:uid` : tag],
        ['check:right', 'task' in event ? `holder:${event.task.pid}:uid` : ''],
      ]),
    };
  },
  tables: ownerTables,
  style,
} satisfies Picture<OwnersCapture>;
