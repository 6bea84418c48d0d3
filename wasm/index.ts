// The doorway to the WebAssembly module: loading it, running it and asking it questions.

export {
  type Areas,
  type Cgroup,
  type CounterName,
  type Counters,
  CPU_MODES,
  type Heap,
  type MemcgFigure,
  type Mmu,
  type Owners,
  type Replay,
  type Stand,
  type Step,
  type Time,
} from './answers.ts';
export { givesAddress, isAccess, isAtByte } from './commands.ts';
export { AnswerTooLong, type Checkpoint, Core, CoreCrash, CoreFull, MAX_RECORDS } from './core.ts';
export * from './generated/abi.ts';
export * from './generated/explained.ts';
export { currentStep, MachineView } from './machine-view.ts';
export type { Message } from './messages.ts';
export { HUGE_FRAMES, PAGE_SIZE, ZERO_PFN } from './pages.ts';
export { linuxTrial, lruTrial, type Stretch, textbookTrial } from './trials.ts';
