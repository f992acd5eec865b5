// JSON from a stranger. Parsed as it comes, a few megabytes can fill the memory.
import type * as z from 'zod';
import { unreadable } from './input-error.js';
import { checkCount, INPUT_LIMITS } from './limits.js';

function measure(text: string): { deepest: number; values: number } {
  let [depth, deepest, values, isInString] = [0, 0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') isInString = !isInString;
    else if (sign === '\\') at++;
    else if (isInString) continue;
    else if (sign === ',') values++;
    else if (sign === ']' || sign === '}') depth--;
    else if (sign === '[' || sign === '{') {
      deepest = Math.max(deepest, ++depth);
      values++;
    }
  }
  return { deepest, values };
}

export function parseJson(file: string, text: string): Record<string, unknown> {
  const { deepest, values } = measure(text);
  checkCount(file, deepest, INPUT_LIMITS.jsonDepth, 'max-nesting');
  checkCount(file, values, INPUT_LIMITS.jsonValues, 'max-values');
  try {
    return Object(JSON.parse(text));
  } catch {
    throw unreadable(file, 'not-json');
  }
}

export function badFieldOf({ issues: [issue] }: z.ZodError): string {
  return issue?.path.join('.') ?? '';
}
