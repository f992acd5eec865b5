import { type ComponentProps, type ReactNode, useId } from 'react';

interface ChoiceProps<Value> {
  readonly label: string;
  readonly options: readonly Value[];
  readonly value: Value;
  readonly disabled?: boolean;
  readonly labelOf?: (option: NoInfer<Value>) => ReactNode;
  readonly onChange: (value: NoInfer<Value>) => void;
}

/** Radio buttons, side by side. */
export function Choice<Value extends string | number>(props: ChoiceProps<Value>): ReactNode {
  const { label, options, value, disabled, labelOf = String, onChange } = props;
  const name = useId();
  return (
    <fieldset className="choice" disabled={disabled}>
      <legend className="label">{label}</legend>
      <div>
        {options.map((option) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {labelOf(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface ToggleProps {
  readonly label: string;
  readonly checked: boolean;
  onChange(checked: boolean): void;
}

export function Toggle({ label, checked, onChange }: ToggleProps): ReactNode {
  return (
    <label className="toggle">
      {label}
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
    </label>
  );
}

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  readonly label: string;
  onChange(value: string): void;
}

export function TextField({ label, onChange, ...input }: TextFieldProps): ReactNode {
  return (
    <label className="field">
      <span className="label">{label}</span>
      <input className="input" onChange={({ target }) => onChange(target.value)} {...input} />
    </label>
  );
}

interface SelectProps<Value> extends Omit<ChoiceProps<Value>, 'labelOf' | 'disabled'> {
  readonly labelOf: (option: NoInfer<Value>) => string;
}

/** For more options than fit side by side. */
export function Select<Value extends string | number | null | undefined>(
  props: SelectProps<Value>,
): ReactNode {
  const { label, options, value, labelOf, onChange } = props;
  return (
    <label className="field">
      <span className="label">{label}</span>
      <select
        className="input"
        value={String(value)}
        onChange={({ target }) => onChange(options[target.selectedIndex] as Value)}
      >
        {options.map((option) => (
          <option key={String(option)} value={String(option)}>
            {labelOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}
