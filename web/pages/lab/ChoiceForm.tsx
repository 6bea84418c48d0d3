// The size and the parameters. The browser holds each number to its limits before a run starts.
import { type JSX, useId, useState } from 'react';
import {
  asOverrides,
  BASIS_MEANINGS,
  type Benchmark,
  type Choice,
  labelled,
  type Parameter,
  parseChoice,
  SIZES,
  type Size,
} from '../../../lib/benchmark/index.ts';
import { number } from '../../../lib/text/index.ts';

const SIZE_NAMES: Record<Size, string> = { quick: 'Quick size', published: 'Published size' };

interface FieldProps {
  readonly parameter: Parameter;
  readonly usual: number;
  readonly text: string;
  onText(text: string): void;
}

function Field({ parameter, usual, text, onText }: FieldProps): JSX.Element {
  const { min, max, basis, about } = parameter;
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{labelled(parameter)}</label>
      <input
        {...{ id, min, max }}
        type="number"
        required
        aria-describedby={`${id}-about`}
        value={text}
        onChange={({ target }) => onText(target.value)}
      />
      <p id={`${id}-about`}>
        <span className="term" data-tip={BASIS_MEANINGS[basis]}>
          {number(usual)} is {basis}.
        </span>{' '}
        {about}
      </p>
    </div>
  );
}

interface Props {
  readonly benchmark: Benchmark;
  readonly choice: Choice;
  onChoice(choice: Choice): void;
}

export function SizeChoice({ benchmark, choice, onChoice }: Props): JSX.Element {
  const name = useId();
  return (
    <fieldset className="sizes" aria-label="Size">
      {SIZES.map((size) => (
        <label key={size}>
          <input
            type="radio"
            name={name}
            checked={size === choice.size}
            onChange={() => onChoice(parseChoice(benchmark, size, asOverrides(choice.changed)))}
          />
          <b>{SIZE_NAMES[size]}</b>
          <small>{benchmark.sizes[size].about}</small>
        </label>
      ))}
    </fieldset>
  );
}

export function ChoiceForm({ benchmark, choice, onChoice }: Props): JSX.Element | undefined {
  const [draft, setDraft] = useState({ choice, typed: asOverrides(choice.changed) });
  if (draft.choice !== choice) setDraft({ choice, typed: asOverrides(choice.changed) });
  const usual = benchmark.sizes[choice.size].parameters;
  if (benchmark.parameters.length === 0) return undefined;

  function apply(next: Choice, form: Element): void {
    onChoice(next);
    form.closest('.lab')?.scrollIntoView(); // the answer is at the top
  }

  return (
    <form
      className="choice"
      aria-label="Parameters"
      onSubmit={(event) => {
        event.preventDefault();
        // A number field also takes 1e2 and 5.0.
        const typed = Object.entries(draft.typed).map(([name, text]) => [name, Number(text)]);
        apply(
          parseChoice(benchmark, choice.size, asOverrides(Object.fromEntries(typed))),
          event.currentTarget,
        );
      }}
    >
      {benchmark.parameters.map((parameter) => (
        <Field
          key={parameter.id}
          parameter={parameter}
          usual={usual[parameter.id] ?? 0}
          text={draft.typed[parameter.id] ?? String(usual[parameter.id])}
          onText={(text) => setDraft({ choice, typed: { ...draft.typed, [parameter.id]: text } })}
        />
      ))}
      <div className="buttons">
        <button type="submit" className="primary">
          Run
        </button>
        <button
          type="button"
          onClick={({ currentTarget }) => apply({ size: choice.size, changed: {} }, currentTarget)}
        >
          Reset the parameters
        </button>
      </div>
    </form>
  );
}
