// Base and bounds, or segments with a stack that grows down. Some addresses fall just past a limit.
import { hex, number } from '../../text/index.ts';
import { ADDRESS_OR_FAULT, labelled } from '../forms.ts';
import { eventsOf, type Kind, type Outcome, sure } from '../kind.ts';
import { type Random, upTo } from '../random.ts';

const [RAM, STACK] = [32_000, 3];

interface Segment {
  readonly which: number;
  readonly base: number;
  readonly limit: number;
}

/** Each has a quarter of RAM to lie in, so that none overlap. */
function segmentsOf(numbers: readonly number[], largest: number, random: Random): Segment[] {
  const quarters = random.shuffled(upTo(4));
  return numbers.map((which, at) => {
    const limit = 50 * random.between(Math.ceil(largest / 200), Math.floor(largest / 70));
    const start = sure(quarters[at]) * (RAM / 4) + 100 * random.between(1, 40);
    return { which, limit, base: which === STACK ? start + limit : start };
  });
}

function addressIn({ which, limit }: Segment, largest: number, random: Random): number {
  const distance = random.oneIn(3)
    ? random.between(limit, Math.min(largest - 1, limit + 200))
    : random.between(0, limit - 1);
  return which * largest + (which === STACK ? largest - 1 - distance : distance);
}

function explain(outcome: Outcome, segments: readonly Segment[], largest: number): string {
  const { segment, offset, verdict } = sure(eventsOf([outcome], 'limit_checked')[0]);
  const { base, limit } = sure(segments.find(({ which }) => which === segment));
  const size = number(Math.abs(offset));
  const place =
    offset < 0
      ? `in segment ${segment}, which grows down, so its offset is ${number(largest + offset)} − ${number(largest)} = −${size}`
      : `offset ${size}${segments.length > 1 ? ` in segment ${segment}` : ''}`;
  const result =
    verdict === 'ok'
      ? `within the limit: ${number(base)} ${offset < 0 ? '−' : '+'} ${size} = ${number(outcome.command.physical)}`
      : `outside the limit of ${number(limit)}: a fault`;
  return `${outcome.command.target} is ${place}, ${result}.`;
}

export const segments: Kind = {
  title: 'Base and bounds, and segments',
  lesson: 'base-and-bounds',
  picture: ['walk', 'space'],
  views: ['walk', 'space'],
  draft(random) {
    const segmentBits = random.oneIn(3) ? 0 : 2;
    const offsetBits = random.between(10, 12);
    const largest = 2 ** offsetBits;
    const given = segmentsOf(segmentBits ? [0, 1, STACK] : [0], largest, random);
    const used = segmentBits ? random.shuffled(given) : upTo(3).map(() => sure(given[0]));
    const addresses = used.map((it) => addressIn(it, largest, random));
    const rule = segmentBits
      ? `The top 2 bits choose a segment, and the rest is the offset, which is added to the base. It must be below the limit. A segment that grows down ends at its base, so first subtract ${number(largest)} from its offset: the result may be as low as minus the limit.`
      : 'Its MMU has one base register and one limit register. An address must be below the limit, and is added to the base.';
    return {
      setup: [
        'set arch segments',
        `set address_bits ${segmentBits + offsetBits}`,
        `set segment_bits ${segmentBits}`,
        'set ram 32K',
        'spawn app',
        ...given.map(
          ({ which, base, limit }) =>
            `app: segment ${which} base=${base} limit=${limit}${which === STACK ? ' down' : ''}`,
        ),
      ],
      lines: addresses.map((it) => `app: read ${it}`),
      form: labelled(
        addresses.map((it) => [`Address ${it} = ${hex(it)}`, ADDRESS_OR_FAULT]),
        'Give each in decimal, or say "fault".',
      ),
      ask: 'Which physical address does each of these virtual addresses reach?',
      facts: () => [
        {
          paragraph: `A machine has virtual addresses of ${segmentBits + offsetBits} bits, and no pages. ${rule}`,
        },
        {
          head: ['Segment', 'Base', 'Limit', 'Grows'],
          rows: given.map(({ which, base, limit }) =>
            [which, base, limit, which === STACK ? 'down' : 'up'].map(String),
          ),
          drawn: true,
        },
      ],
      solve: (outcomes) => ({
        answer: outcomes
          .map(({ command }) => (command.status === 'ok' ? command.physical : 'fault'))
          .join(' '),
        reason: outcomes.map((it) => explain(it, given, largest)).join('\n'),
      }),
    };
  },
};
