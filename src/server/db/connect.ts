import pg, { type ClientConfig } from 'pg';
import { OperatorError, toError } from '../../platform/operator-error.js';

const UNTRUSTED_CERTIFICATE =
  'Its TLS certificate is not from an authority that Node trusts, and sslmode=prefer and require check that too. ' +
  'Add sslrootcert=FILE to DATABASE_URL, naming the PEM file of that certificate or of its authority. sslmode=no-verify encrypts without checking whose it is.';

/** What to mend, by SQLSTATE, by Node's code for a fault of TLS, or by pg's message where there is no code. */
const ADVICE: Readonly<Record<string, string>> = {
  '28P01': 'Check the user and password in DATABASE_URL.',
  '28000': "Check the user in DATABASE_URL, and the server's pg_hba.conf.",
  '3D000': 'Create that database, or correct its name in DATABASE_URL.',
  DEPTH_ZERO_SELF_SIGNED_CERT: UNTRUSTED_CERTIFICATE,
  SELF_SIGNED_CERT_IN_CHAIN: UNTRUSTED_CERTIFICATE,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNTRUSTED_CERTIFICATE,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNTRUSTED_CERTIFICATE,
  ERR_TLS_CERT_ALTNAME_INVALID: 'In DATABASE_URL, call the server by a name that its TLS certificate has.',
  CERT_HAS_EXPIRED: "Renew the server's TLS certificate.",
  'The server does not support SSL connections':
    'Turn TLS on there, or put sslmode=disable in DATABASE_URL: sslmode=prefer does not fall back.',
  ENOENT: 'Check the files that DATABASE_URL names.',
};

/** The message never quotes the URL: in a malformed one there is no telling which part is the password. */
export function checkUrl(url: string): void {
  // A password with a bare # or / can still parse, and its pieces would pass for a host or a database.
  const wellFormed = /^postgres(ql)?:\/\/[^/?#]*(\/[^?#@]*)?(\?[^#@]*)?$/i.test(url);
  if (!wellFormed || !URL.canParse(url.replace('@/', '@localhost/'))) {
    throw new OperatorError(
      'DATABASE_URL is not of the form postgresql://user:password@host:5432/database. ' +
        'Percent-encode any of @ / ? # % in the password. Unset it to use the embedded database.',
    );
  }
  // Prisma's own tools know this parameter; pg would ignore it without a word.
  if ((new URLSearchParams(url.split('?')[1]).get('schema') ?? 'public') !== 'public') {
    throw new OperatorError(
      'Fairgammon keeps its tables in the schema public. Remove schema= from DATABASE_URL.',
    );
  }
}

/** A connection of its own, or an error that says what to mend. */
export async function connect(config: ClientConfig): Promise<pg.Client> {
  let place = 'DATABASE_URL';
  try {
    const client = new pg.Client(config);
    place = `${client.host}:${client.port}`;
    // The query in hand, or the next one, fails too; unheard, the event would end the process.
    client.on('error', () => {});
    await client.connect().catch((error: unknown) => {
      client.connection.stream.destroy();
      throw error;
    });
    return client;
  } catch (error) {
    // A host with several addresses fails with one error for each, and no message of its own.
    const cause = toError(error instanceof AggregateError ? error.errors[0] : error);
    const { message } = cause;
    const advice =
      ADVICE['code' in cause ? String(cause.code) : message] ??
      'Check that it is running, and that DATABASE_URL is right.';
    throw new OperatorError(`Cannot connect to PostgreSQL at ${place}: ${message}. ${advice}`);
  }
}
