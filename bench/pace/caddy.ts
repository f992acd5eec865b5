import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { connect } from 'node:tls';
import getPort from 'get-port';
import pRetry from 'p-retry';

/** Caddy signs its own certificate, and changes nothing outside its folder. The slow link cannot pass HTTP/3. */
const CADDYFILE = `{
	admin off
	default_bind 127.0.0.1
	skip_install_trust
	auto_https disable_redirects
	servers {
		protocols h1 h2
	}
}

import ${resolve('Caddyfile')}
`;

export interface Front {
  readonly url: string;
  /** Of the certificate's key, as Chromium names one. Were it told to ignore errors, it would cache nothing. */
  readonly keyHash?: string;
  close(): Promise<void>;
}

async function keyHashAt(port: number): Promise<string> {
  const socket = connect({ host: '127.0.0.1', port, rejectUnauthorized: false });
  await once(socket, 'secureConnect');
  const key = socket.getPeerX509Certificate()?.publicKey.export({ type: 'spki', format: 'der' });
  socket.destroy();
  if (!key) throw new Error('Caddy showed no certificate.');
  return createHash('sha256').update(key).digest('base64');
}

/** HTTPS and HTTP/2 before a server, with the Caddyfile of a public site. */
export async function startCaddy(server: string): Promise<Front> {
  const folder = await mkdtemp(join(tmpdir(), 'fairgammon-pace-'));
  const port = await getPort({ host: '127.0.0.1' });
  const url = `https://127.0.0.1:${port}`;
  await writeFile(join(folder, 'Caddyfile'), CADDYFILE);
  const env = { PATH: process.env.PATH, HOME: folder, DOMAIN: url, UPSTREAMS: new URL(server).host };
  const caddy = spawn('caddy', ['run'], { cwd: folder, env, stdio: 'ignore' });
  const close = async (): Promise<void> => {
    if (caddy.kill('SIGKILL')) await once(caddy, 'close');
    await rm(folder, { recursive: true });
  };
  try {
    await once(caddy, 'spawn');
    const keyHash = await pRetry(() => keyHashAt(port), { retries: 50, minTimeout: 100, factor: 1 });
    return { url, keyHash, close };
  } catch (cause) {
    await close();
    throw new Error('Caddy did not start. Install it, or pass --plain.', { cause });
  }
}
