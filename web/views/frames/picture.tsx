// The map of all frames.

import type { Picture } from '../../stage/picture.ts';
import type { FramesCapture } from './capture.ts';
import { FrameMap } from './FrameMap.tsx';
import style from './style.css?inline';
import { frameMapTables } from './tables.ts';

export default {
  panel: ({ sides, alone }) => (
    <div className={alone ? 'frame-maps alone' : 'frame-maps'}>
      {sides.map(({ name = '', snapshot }) => (
        <FrameMap key={name} map={snapshot.frameMap} />
      ))}
    </div>
  ),
  tables: frameMapTables,
  style,
} satisfies Picture<FramesCapture>;
