const LOOPBACK = /^((.+\.)?localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i;

/** Whether a host name or an IP address always means the machine that uses it. */
export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** Whether a password or a lasting token can be sent to this address without crossing a network in clear. */
export function isSecureAddress(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol === 'https:' || isLoopback(hostname);
}
