import { isSecureAddress } from '../game/protocol/index.js';
import { OperatorError } from '../platform/operator-error.js';

/** Stops a command before it sends a token over a network in clear. `token` is what the message calls it. */
export function requireSecureServer(url: string, token: string): void {
  if (isSecureAddress(url)) return;
  throw new OperatorError(
    `${token} is not sent to ${url}, because plain HTTP would show it to the network. Use the site's https:// address, ` +
      "or run this command on the server's own machine or in its container, with http://127.0.0.1 and the port.",
  );
}
