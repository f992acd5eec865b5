const ITEMS_AT_ONCE = 25;

/** What `JSON.stringify` gives for a large value, in pieces that are each quick to make. */
export function* jsonPieces(value: unknown): Generator<string> {
  if (Array.isArray(value) && value.length > 0) {
    for (let from = 0; from < value.length; from += ITEMS_AT_ONCE)
      yield (from === 0 ? '[' : ',') + JSON.stringify(value.slice(from, from + ITEMS_AT_ONCE)).slice(1, -1);
    yield ']';
  } else if (value && Object.getPrototypeOf(value) === Object.prototype) {
    yield '{';
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    for (const [index, [name, field]] of fields.entries()) {
      yield `${index === 0 ? '' : ','}${JSON.stringify(name)}:`;
      yield* jsonPieces(field);
    }
    yield '}';
  } else yield JSON.stringify(value);
}
