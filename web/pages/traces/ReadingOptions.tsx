// The controls for how a trace is read. Those that would settle a question stand out.
import { type JSX, useEffect, useId, useRef } from 'react';
import {
  FORMAT_NAMES,
  TRACE_FORMATS,
  TRACE_OPTIONS,
  type TraceOption,
} from '../../../lib/trace/index.ts';
import { choose, useChoices } from './chosen.ts';
import { LABELS } from './labels.ts';

const MENUS: Partial<Record<TraceOption, readonly [value: string, label: string][]>> = {
  format: TRACE_FORMATS.map((id) => [id, `${id}: ${FORMAT_NAMES[id]}`]),
  base: [
    ['10', '10: decimal'],
    ['16', '16: hexadecimal'],
  ],
};
const HINTS: Partial<Record<TraceOption, string>> = {
  column: 'name or number',
  'process-column': 'name or number',
  'page-size': '4K',
};

function Control({ name, asked }: { name: TraceOption; asked: boolean }): JSX.Element {
  const { options } = useChoices();
  const id = useId();
  const field = {
    id,
    value: options[name] ?? '',
    'aria-invalid': asked,
    onChange: ({ target }: { target: { value: string } }) =>
      choose({ options: { ...options, [name]: target.value } }),
  };
  const menu = MENUS[name];
  return (
    <label htmlFor={id} className={asked ? 'asked' : undefined}>
      {LABELS[name]}
      {menu ? (
        <select {...field}>
          <option value="">work it out</option>
          {menu.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      ) : (
        <input {...field} type="text" size={13} placeholder={HINTS[name]} spellCheck={false} />
      )}
    </label>
  );
}

export function ReadingOptions({ asked }: { asked: readonly TraceOption[] }): JSX.Element {
  const group = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (asked.length > 0) group.current?.scrollIntoView({ block: 'nearest' });
  }, [asked]);
  return (
    <fieldset className="trace-options" aria-label="How to read it" ref={group}>
      {TRACE_OPTIONS.map((name) => (
        <Control key={name} name={name} asked={asked.includes(name)} />
      ))}
    </fieldset>
  );
}
