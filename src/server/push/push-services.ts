/** Chrome and its kin, Chromium, Firefox, Safari, and Edge on Windows. */
const KNOWN_HOSTS = [
  /^fcm\.googleapis\.com$/,
  /^jmt17\.google\.com$/,
  /^updates\.push\.services\.mozilla\.com$/,
  /^[a-z0-9.-]+\.push\.apple\.com$/,
  /^[a-z0-9.-]+\.notify\.windows\.com$/,
];

/** Anybody may name an endpoint, so the server posts to no other. A stand-in takes the place of them all. */
export function isPushService(endpoint: string, standIn?: string): boolean {
  const url = URL.parse(endpoint);
  if (!url || url.username || url.password) return false;
  if (standIn) return url.origin === standIn;
  // `host` has the port, unless that is 443.
  return url.protocol === 'https:' && KNOWN_HOSTS.some((known) => known.test(url.host));
}
