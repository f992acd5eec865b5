/** Such as "3 5 7" or "8, 8". What is no number gives NaN. */
export function numbersIn(typed: string): number[] {
  return typed
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
}

/** Terms that were copied from another tournament may hold a value that the form does not offer. */
export function including<Value>(options: readonly Value[], value: Value): readonly Value[] {
  return options.includes(value) ? options : [...options, value];
}

export function range(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}
