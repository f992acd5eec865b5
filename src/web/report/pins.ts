import { isKeyOrId } from '../../game/record/head.js';

/** Keys or their ids, as the user typed them: with anything blank or a comma between them. */
function wordsIn(typed: string): string[] {
  return typed.toLowerCase().match(/[^\s,;]+/g) ?? [];
}

export function strayWordIn(typed: string): string | undefined {
  return wordsIn(typed).find((word) => !isKeyOrId(word));
}

/** An earlier version of the app stored whatever was typed. */
export function pinsIn(stored: string): string[] {
  return wordsIn(stored).filter(isKeyOrId);
}
