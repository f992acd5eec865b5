import type { Logger } from 'pino';
import type { WebSocket } from 'ws';

/**
 * A frame that breaks the protocol is its sender's fault, and the library has already closed the socket with the code
 * that says so. The plugin's own listener would log it as the server's error, and keep the request alive meanwhile.
 */
export function logErrorsQuietly(socket: WebSocket, log: Logger): void {
  socket
    .removeAllListeners('error')
    .on('error', (err) => log.debug({ err }, 'a socket broke the WebSocket protocol'));
}
