// Shadow entries on a line, each as far out as its refault distance, over the length of the active list.
import { count, number } from '../../../lib/text/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { type Drawing, described } from '../../stage/drawing.tsx';
import type { Box } from '../../stage/scene.ts';
import type { Shadow, Shadows } from './shadow-capture.ts';

export const SHADOWS_HEIGHT = 104;
const [PAD, FEWEST_PLACES, WIDEST] = [10, 6, 64];

export const shadowKey = ({ name }: Pick<Shadow, 'name'>): string => `shadow:${name}`;
export const outlook = ({ distance }: Shadow, { room }: Shadows): string =>
  distance <= room ? 'it starts active' : 'it starts inactive';

interface Line {
  readonly left: number;
  readonly y: number;
  readonly pitch: number;
  readonly right: number;
}

function drawShadow(
  drawing: Drawing,
  shadow: Shadow,
  all: Shadows,
  { left, y, pitch }: Line,
): void {
  const { name, distance } = shadow;
  const width = Math.max(3, pitch - 4);
  drawing.box(
    shadowKey(shadow),
    { x: left + distance * pitch - width - (pitch > 7 ? 2 : 0), y: y + 24, width, height: 34 },
    {
      radius: 2,
      look: `unfilled ${distance <= all.room ? 'spared' : 'muted'}`,
      lines: [
        { says: [name, name.slice(name.lastIndexOf('[')), ''], size: 9.5, look: 'mono' },
        { says: [`distance ${distance}`, String(distance), ''], size: 9.5, look: 'faint' },
      ],
      ...described(
        `The shadow entry of ${name}, at a refault distance of ${number(distance)}. If it is read now, ${outlook(shadow, all)}.`,
      ),
    },
  );
}

/** The pages that a refaulting page could displace, laid end to end. */
function drawRoom(
  drawing: Drawing,
  { room, active }: Shadows,
  { left, y, pitch, right }: Line,
): void {
  const part = (key: string, from: number, to: number, look: string, says: string[]): void => {
    if (to > from)
      drawing.box(
        key,
        { x: left + from * pitch, y: y + 78, width: (to - from) * pitch, height: 19 },
        {
          radius: 2,
          look,
          lines: [{ says: [...says, ''], size: 11, look: 'strong' }],
          ...described(says[0] ?? ''),
        },
      );
  };
  const others = room - active;
  part('room:active', 0, active, 'spared solid', [
    `the active list: ${count(active, 'page')}`,
    `active list: ${number(active)}`,
    `active: ${number(active)}`,
    number(active),
  ]);
  part('room:others', active, room, 'spared pale', [
    `other lists that could give way: ${number(others)}`,
    `other lists: ${number(others)}`,
    number(others),
  ]);
  const x = left + room * pitch;
  drawing.path('room:end', { x, y: y + 21 }, 'M0,0v78', 'rule spared');
  const rest =
    room === 0
      ? ['the active list is empty', '']
      : ['beyond this, a page starts inactive', 'beyond: inactive', ''];
  drawing.text('room:beyond', rest, x + 7, y + 88, {
    size: 11,
    look: 'faint',
    room: right - x - 7,
  });
}

function drawDistance(drawing: Drawing, { distance }: Shadow, { left, y, pitch }: Line): void {
  const [end, level] = [left + distance * pitch, y + 68];
  drawing.arrow(
    'distance',
    [
      { x: left, y: level },
      { x: end - 1, y: level },
    ],
    { look: 'inked bold' },
  );
}

/** With no `shadows`, the panel says that this kernel has none. */
export function drawShadows(
  drawing: Drawing,
  shadows: Shadows | undefined,
  { x, y, width }: Omit<Box, 'height'>,
): void {
  const none = [
    'Linux 2.6.31 remembers nothing of an evicted page.',
    'This kernel has no shadow entries.',
  ];
  drawing.box(
    'shadows',
    { x, y, width, height: SHADOWS_HEIGHT },
    {
      look: shadows ? 'panel' : 'empty',
      layer: 'backdrop',
      radius: 10,
      lines: [!shadows && { says: none, look: 'faint' }],
    },
  );
  if (!shadows) return;
  const { each, subject, room } = shadows;
  const inner = width - 2 * PAD;
  const places = Math.max(
    FEWEST_PLACES,
    Math.floor(inner / WIDEST),
    Math.ceil(room * 1.25),
    subject?.distance ?? 0,
  );
  const line = { left: x + PAD, y, pitch: inner / places, right: x + width - PAD };
  const near = each.filter(({ distance }) => distance <= places);
  const title = subject
    ? [
        `${subject.name}: distance ${number(subject.distance)} is ${subject.distance <= room ? 'at most' : 'more than'} ${number(room)}, so ${outlook(subject, shadows)}`,
        `${subject.name}: distance ${number(subject.distance)} is ${subject.distance <= room ? 'at most' : 'over'} ${number(room)}`,
        `distance ${number(subject.distance)}`,
      ]
    : [
        'Shadow entries. Further right: evicted longer ago',
        'Shadow entries, the latest on the left',
      ];
  const heading = drawing.text('shadows:title', title, x + PAD, y + 11, {
    size: 11.5,
    look: subject ? 'strong' : 'faint',
    room: inner,
    tip: GLOSSARY['refault distance'],
  });
  if (near.length < each.length)
    drawing.text('shadows:more', ['more lie further out', 'more…', ''], line.right, y + 11, {
      size: 10.5,
      look: 'faint',
      anchor: 'end',
      room: inner - heading.width - 10,
    });
  for (const shadow of near) drawShadow(drawing, shadow, shadows, line);
  drawRoom(drawing, shadows, line);
  if (subject) drawDistance(drawing, subject, line);
}
