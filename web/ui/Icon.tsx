import { type JSX, memo } from 'react';

/** Strokes on a 20 by 20 grid. */
const PATHS = {
  first: 'M5 4v12M15 4l-6 6 6 6',
  previousLine: 'M10 4l-6 6 6 6M16 4l-6 6 6 6',
  previous: 'M13 4l-6 6 6 6',
  next: 'M7 4l6 6-6 6',
  nextLine: 'M4 4l6 6-6 6M10 4l6 6-6 6',
  last: 'M15 4v12M5 4l6 6-6 6',
  nextFault: 'M11 2L4.5 11H9.5l-1 7L15.5 9H10.5z',
  play: 'M6 4l10 6-10 6z',
  pause: 'M7 4v12M13 4v12',
  download: 'M10 3v9M6 8.5l4 4 4-4M4 16.5h12',
  table: 'M3 4h14v12H3zM3 8h14M3 12h14M8 4v12',
  screen: 'M3 7.5V3h4.5M12.5 3H17v4.5M17 12.5V17h-4.5M7.5 17H3v-4.5',
  flag: 'M5.5 17V3.5M5.5 4h10l-2.5 3.5 2.5 3.5h-10',
  close: 'M5 5l10 10M15 5L5 15',
  tick: 'M4 10.5l4 4 8-9',
  theme: 'M10 3a7 7 0 100 14 7 7 0 000-14zM10 3v14M10 7l4-2.5M10 11l6.5-4M10 15l7-4.5',
} as const;

export type IconName = keyof typeof PATHS;

export const iconPath = (name: IconName): string => PATHS[name];

export const Icon = memo(function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
});
