// The textbook's table.

import type { Picture } from '../../stage/picture.ts';
import type { TextbookCapture } from './capture.ts';
import { layOutTextbook } from './layout.ts';
import style from './style.css?inline';
import { textbookTables } from './tables.ts';

export default {
  layOut: layOutTextbook,
  tables: textbookTables,
  style,
} satisfies Picture<TextbookCapture>;
