import unhomoglyph from 'unhomoglyph';

/** In these scripts a mark is an accent or a vowel point, which people leave out at will. */
const WITH_OPTIONAL_MARKS =
  /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Common}]/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/**
 * A name without case, marks or punctuation, and with one letter for all that look alike. Capitals go first, since
 * Cyrillic has most of its look-alikes among them. `I` looks like `l` and is `i`, so all three are one.
 */
export function lettersOf(name: string): string {
  const capitals = unhomoglyph(name.normalize('NFKD').toUpperCase());
  return unhomoglyph(capitals.toLowerCase())
    .replace(/[^\p{L}\p{N}]|\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase()
    .replaceAll('i', 'l');
}

/**
 * Equal for two names that a reader could take for each other. In scripts such as Devanagari, Thai and kana the marks
 * spell the name, so they follow its letters, each with its place.
 */
export function nameKey(name: string): string {
  const text = name.normalize('NFKD').replace(INVISIBLE, '').normalize('NFKD');
  const marks = [...text.matchAll(/(\p{L})(\p{M}+)/gu)]
    .filter(([, letter = '']) => !WITH_OPTIONAL_MARKS.test(letter))
    .map(({ index, 2: run }) => `${lettersOf(text.slice(0, index)).length}${run}`);
  return [lettersOf(name), ...marks].join(' ');
}
