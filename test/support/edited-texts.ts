// Edits of a log or a journal that leave it readable.

/** Without all that says where it ends. */
export const bare = (text) => text.replace(/^(\[(Format|Length|Cube|Games|Result)|Format|result).*\n/gm, '');

export const withoutMoves = (text) => text.replace(/^(\d+\. (?:\w+ )?\d:\d(?: who starts)?).*/gm, '$1');

export const nextDie = (die) => (Number(die) % 6) + 1;

/** With another first die in the first line that has this number. */
export const otherRoll = (text, number) =>
  text.replace(new RegExp(`(?<=^${number}\\. (?:\\w+ )?)\\d`, 'm'), nextDie);
