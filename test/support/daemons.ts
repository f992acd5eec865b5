// Debian's own nginx, Caddy and PgBouncer, on loopback, for as long as one test lasts.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { delimiter, join, resolve } from 'node:path';
import { expect, type TestContext } from 'vitest';
import { scratchDirectory } from '../integration/db/support/databases.js';
import { steadyPort } from './processes.js';

/** Self-signed, for `localhost` and 127.0.0.1. */
export function makeCertificate(folder = scratchDirectory()) {
  const files = { TLS_CERT: join(folder, 'cert.pem'), TLS_KEY: join(folder, 'key.pem') };
  const request =
    'req -x509 -newkey ed25519 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1,DNS:localhost';
  execFileSync('openssl', [...request.split(' '), '-out', files.TLS_CERT, '-keyout', files.TLS_KEY], {
    stdio: 'pipe',
  });
  return files;
}

async function runDaemon(
  context: TestContext,
  name: string,
  args: string[],
  port: number,
  env = process.env,
) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  const program =
    folders.map((folder) => join(folder, name)).find(existsSync) ?? context.skip(`needs ${name}`);
  const child = spawn(program, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  const closed = once(child, 'close');
  context.onTestFinished(async () => void (child.kill() && (await closed)));
  const isListening = () => {
    const socket = connect(port, '127.0.0.1');
    return once(socket, 'connect').then(
      () => socket.destroy().destroyed,
      () => false,
    );
  };
  await expect.poll(isListening).toBe(true);
}

/** PgBouncer with its default settings before the database at `target`. It offers TLS too. */
export async function pgbouncerBefore(context: TestContext, target: string) {
  const url = new URL(target);
  const folder = scratchDirectory();
  const port = await steadyPort();
  const { TLS_CERT, TLS_KEY } = makeCertificate(folder);
  writeFileSync(join(folder, 'users'), `"${url.username}" "${url.password}"\n`);
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    `[databases]
* = host=${url.hostname} port=${url.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = ${folder}/users
client_tls_sslmode = allow
client_tls_cert_file = ${TLS_CERT}
client_tls_key_file = ${TLS_KEY}
`,
  );
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? ['--user', 'nobody'] : [];
  for (const path of [folder, TLS_KEY]) chmodSync(path, 0o755);
  await runDaemon(context, 'pgbouncer', ['--quiet', ...user, join(folder, 'pgbouncer.ini')], port);
  url.port = `${port}`;
  return { url: url.href, certificate: TLS_CERT };
}

/** nginx with these locations in its one server. Gives its address. */
export async function nginxWith(context: TestContext, locations: string, port?: number) {
  const folder = scratchDirectory();
  const listen = port ?? (await steadyPort());
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (use) => `${use}_temp_path ${use};`,
  );
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr crit; events {}
    http { access_log off; ${temporary.join(' ')} server { listen 127.0.0.1:${listen}; ${locations} } }`,
  );
  await runDaemon(context, 'nginx', ['-p', folder, '-c', 'nginx.conf'], listen);
  return `http://127.0.0.1:${listen}`;
}

/** Caddy with the Caddyfile that we ship, before these nodes, but without a certificate. Gives its address. */
export async function caddyBefore(context: TestContext, nodes: string[]) {
  const [folder, port] = [scratchDirectory(), await steadyPort()];
  const file = join(folder, 'Caddyfile');
  writeFileSync(
    file,
    `{\n\tadmin off\n\tdefault_bind 127.0.0.1\n\tlog {\n\t\toutput discard\n\t}\n}\n\nimport ${resolve('Caddyfile')}\n`,
  );
  const DOMAIN = `http://127.0.0.1:${port}`;
  const UPSTREAMS = nodes.map((url) => new URL(url).host).join(' ');
  await runDaemon(context, 'caddy', ['run', '--config', file], port, { HOME: folder, DOMAIN, UPSTREAMS });
  return DOMAIN;
}
