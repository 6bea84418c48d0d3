// Processes, their VMAs and PTEs, and the frames that those lead to.

import type { View } from '../../../lib/lesson/index.ts';
import type { Picture } from '../../stage/picture.ts';
import { anonVmaTables } from './anon-vma-tables.ts';
import type { MemoryCapture } from './capture.ts';
import { emphasise } from './emphasis.ts';
import { kernelFrameTables } from './kernel-tables.ts';
import { layOut } from './layout.ts';
import style from './style.css?inline';
import { memoryTables } from './tables.ts';
import { tlbTables } from './tlb-tables.ts';

const TABLES = {
  memory: memoryTables,
  tlb: tlbTables,
  tables: kernelFrameTables,
  anon_vmas: anonVmaTables,
};

export default {
  layOut: (step, metrics, { minWidth }) => layOut(step, metrics, minWidth),
  emphasise,
  tables: (source) =>
    Object.entries(TABLES).flatMap(([view, tablesOf]) =>
      source.snapshot.views.includes(view as View) ? tablesOf(source) : [],
    ),
  style,
} satisfies Picture<MemoryCapture>;
