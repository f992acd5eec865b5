/** The page and the API are always on one origin. */
export const SERVER = location.origin;

/**
 * What a link may carry, and the shape of each. `key` signs for the seat, and `host` is the id of the host's key.
 * A link that ended a sentence often comes with the full stop. One whose key was cut short works without it.
 */
const SECRETS = {
  invite: /[\w-]+/,
  token: /[\w-]+/,
  key: /^[0-9a-f]{64}\b/,
  host: /^[0-9a-f]{32}\b/,
} as const;

/** Secrets go in the fragment, which a browser never sends. */
export type LinkSecrets = { readonly [Name in keyof typeof SECRETS]?: string | undefined };

export function matchPath(id: string): string {
  return `/m/${id}`;
}

/** `language` is that of the preview which a messenger shows. */
export function matchLink(id: string, secrets: LinkSecrets, language = 'en'): string {
  const link = new URL(matchPath(id), SERVER);
  if (language !== 'en') link.searchParams.set('lang', language);
  link.hash = Object.entries(secrets)
    .flatMap(([name, value]) => (value ? `${name}=${value}` : []))
    .join('&');
  return link.href;
}

export function secretsInAddress(): LinkSecrets {
  const fields = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(
    Object.entries(SECRETS).map(([name, shape]) => [name, fields.get(name)?.match(shape)?.[0]]),
  );
}

export function forgetSecretsInAddress(): void {
  history.replaceState(history.state, '', location.pathname + location.search);
}
