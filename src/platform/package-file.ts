/** A file named from the package's root. This module is two levels down in both src/ and dist/. */
export function packageFile(path: string): URL {
  return new URL(`../../${path}`, import.meta.url);
}
