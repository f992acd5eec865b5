/** The page and the API are always on one origin. */
export const SERVER = location.origin;

/** Secrets go in the fragment, which a browser never sends. */
export interface LinkSecrets {
  readonly invite?: string | undefined;
  readonly token?: string | undefined;
}

export function matchPath(id: string): string {
  return `/m/${id}`;
}

export function matchLink(id: string, { invite, token }: LinkSecrets = {}): string {
  const fragment = token ? `#token=${token}` : invite ? `#invite=${invite}` : '';
  return `${SERVER}${matchPath(id)}${fragment}`;
}

export function secretsInAddress(): LinkSecrets {
  const fields = new URLSearchParams(location.hash.slice(1));
  // A link that ended a sentence in a message often comes with the full stop.
  const read = (name: string): string | undefined => fields.get(name)?.match(/[\w-]+/)?.[0];
  return { invite: read('invite'), token: read('token') };
}

export function forgetSecretsInAddress(): void {
  history.replaceState(history.state, '', location.pathname);
}
