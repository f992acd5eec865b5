// PGlite runs a query, and waits for the disk, without ever yielding. On the main thread that would stall every
// socket and clock. A thread can also be thrown away after a crash, which a WebAssembly instance does not survive.
import { parentPort, workerData } from 'node:worker_threads';
import type { PGlite } from '@electric-sql/pglite';
import type { Reply, Request, WorkerOptions } from './messages.js';
import { openPglite } from './pglite.js';

/** Every other message begins with a letter; this one begins with its length. */
const STARTUP_FIRST_BYTE = 0;

const options: WorkerOptions = workerData;

function post(reply: Reply): void {
  parentPort?.postMessage(reply);
}

function die(fatal: string): never {
  post({ fatal });
  process.exit(1);
}

/**
 * PGlite swallows the abort that follows a PANIC and carries on with broken state. Leaving from within
 * the log call means that nothing more is written or acknowledged; the next worker recovers from the WAL.
 */
function watchLog(line: string): void {
  const fatal = /^(?:\d{4}-\S+ \S+ \S+ \[\d+\] )?(?:PANIC|FATAL): +(.*)|^(Aborted\(.*)/.exec(line);
  if (fatal) die(fatal[1] ?? line);
}

/** PGlite would swallow a trap too, and report the half-run query as done. SQL errors are not Errors here. */
function watchTraps({ Module }: PGlite): void {
  const step = Module._PostgresMainLoopOnce;
  Module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (thrown) {
      if (thrown instanceof Error) die(thrown.message);
      throw thrown;
    }
  };
}

/** The streaming call is the one that does not keep a parsed copy of every reply for ever. */
async function execute(pglite: PGlite, request: Uint8Array): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  await pglite.execProtocolRawStream(request, {
    syncToFs: false,
    onRawData: (chunk) => chunks.push(chunk.slice()),
  });
  // Buffer.concat may return a slice of Node's shared pool, all of which would be posted.
  return new Uint8Array(Buffer.concat(chunks));
}

function serve(pglite: PGlite): (request: Request) => Promise<void> {
  let greeting: Uint8Array | undefined;
  return async (request) => {
    if (request === 'close') {
      await pglite.close();
      process.exit(0);
    }
    if (request[0] !== STARTUP_FIRST_BYTE) return post(await execute(pglite, request));
    // There is only one session, so a new connection must not inherit what the last one left open.
    if (greeting) {
      if (pglite.isInTransaction()) await pglite.exec('ROLLBACK');
      await pglite.exec('DISCARD ALL');
    }
    greeting ??= await execute(pglite, request);
    post(greeting);
  };
}

/** Emscripten throws plain objects as well as errors. */
function fail(error: unknown): never {
  die(error instanceof Error ? error.message : JSON.stringify(error));
}

const pglite = await openPglite(options, watchLog).catch(fail);
watchTraps(pglite);
const answer = serve(pglite);
let queue = Promise.resolve();
parentPort?.on('message', (request: Request) => {
  queue = queue.then(() => answer(request)).catch(fail);
});
post('ready');
