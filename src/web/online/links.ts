/** The page and the API are always on one origin. */
export const SERVER = location.origin;

const SECRET_NAMES = ['invite', 'token'] as const;

/** Secrets go in the fragment, which a browser never sends. */
export type LinkSecrets = { readonly [Name in (typeof SECRET_NAMES)[number]]?: string | undefined };

export function matchPath(id: string): string {
  return `/m/${id}`;
}

/** `language` is that of the preview which a messenger shows. */
export function matchLink(id: string, secrets: LinkSecrets, language = 'en'): string {
  const link = new URL(matchPath(id), SERVER);
  if (language !== 'en') link.searchParams.set('lang', language);
  link.hash = SECRET_NAMES.flatMap((name) => (secrets[name] ? `${name}=${secrets[name]}` : [])).join('&');
  return link.href;
}

export function secretsInAddress(): LinkSecrets {
  const fields = new URLSearchParams(location.hash.slice(1));
  // A link that ended a sentence in a message often comes with the full stop.
  return Object.fromEntries(SECRET_NAMES.map((name) => [name, fields.get(name)?.match(/[\w-]+/)?.[0]]));
}

export function forgetSecretsInAddress(): void {
  history.replaceState(history.state, '', location.pathname + location.search);
}
