/**
 * What a link may carry, and the shape of each. `key` signs for the seat and gives its dice, `seen` is how far
 * the device that made the link had come, and `host` is the id of the host's key.
 * A link that ended a sentence often comes with the full stop. One whose key was cut short works without it.
 */
const SECRETS = {
  invite: /[\w-]+/,
  token: /[\w-]+/,
  key: /^[0-9a-f]{64}\b/,
  seen: /^r?\d{1,9}-[0-9a-f]{32}\b/,
  host: /^[0-9a-f]{32}\b/,
} as const;

/** Secrets go in the fragment, which a browser never sends. */
export type LinkSecrets = { readonly [Name in keyof typeof SECRETS]?: string | undefined };

export function secretsIn({ hash }: { readonly hash: string }): LinkSecrets {
  const fields = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(
    Object.entries(SECRETS).map(([name, shape]) => [name, fields.get(name)?.match(shape)?.[0]]),
  );
}
