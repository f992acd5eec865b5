import { type LinkSecrets, secretsIn } from '../../sdk/link-secrets.js';
import type { MatchClient } from '../../sdk/match-client.js';

/** The page and the API are always on one origin. */
export const SERVER = location.origin;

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

/** Takes a seat to another device, with its key and its dice. */
export function seatLink(client: MatchClient, token: string): string {
  return matchLink(client.view.state.terms.id, { token, key: client.secretKey, seen: client.seen });
}

export function secretsInAddress(): LinkSecrets {
  return secretsIn(location);
}

export function forgetSecretsInAddress(): void {
  history.replaceState(history.state, '', location.pathname + location.search);
}
