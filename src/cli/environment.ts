import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { decodeText } from '../formats/decode.js';
import { OperatorError, toError } from '../platform/operator-error.js';

/** The text of a file that the user named, or an error that says why not. */
export function readText(path: string): string {
  try {
    const text = decodeText(readFileSync(path));
    if (text === undefined) throw new Error('its encoding is another. Save it as UTF-8.');
    return text;
  } catch (error) {
    throw new OperatorError(`Cannot read ${path} as UTF-8 text: ${toError(error).message}`);
  }
}

/** The process's environment, over whatever `.env` in the working folder sets. */
export function environment(): Record<string, string | undefined> {
  // Node's own `parseEnv` silently drops the setting that follows a line of blanks.
  return { ...(existsSync('.env') ? parse(readText('.env')) : {}), ...process.env };
}
