import unhomoglyph from 'unhomoglyph';

/**
 * Equal for two names that a reader could take for each other. Capitals go first, since Cyrillic has most of its
 * look-alikes among them. `I` looks like `l` and is `i`, so all three are one.
 */
export function nameKey(name: string): string {
  const capitals = unhomoglyph(name.normalize('NFKD').toUpperCase());
  return unhomoglyph(capitals.toLowerCase())
    .replace(/[^\p{L}\p{N}]|\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase()
    .replaceAll('i', 'l');
}
