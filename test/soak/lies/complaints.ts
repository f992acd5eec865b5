import assert from 'node:assert/strict';
import { startThrowawayServer } from '../../../src/cli/throwaway.js';
import { autoplay, getMatchFile } from '../../../src/entry/client.js';
import { ONLINE_SCHEMES } from '../../../src/game/dice/index.js';
import { SigningKey } from '../../../src/game/record/ed25519.js';
import { SEATS } from '../../../src/game/rules/index.js';
import { InputError } from '../../../src/verify/index.js';
import { bytesOf, verifyFiles } from '../../support/match-files.js';
import { pick } from '../../support/mutations.js';
import { seatPlayers } from '../../support/players.js';
import { randomStrategy, seededRandom } from '../../support/simulation.js';
import { editFiles } from './edits.js';
import { schemeFor } from './schemes.js';

const TOKEN = 'the-token-of-the-test-admin-0123456789';

/** One game that ends in a dropped double, and a second in which the match is resigned. */
async function playShortMatch(url, dice) {
  const { id, white, black, close } = await seatPlayers(url, { dice, length: 3, clock: 'relaxed' });
  const strategy = { ...randomStrategy(1, { doubles: 1 }), shouldTake: () => false };
  const playing = Promise.all([white, black].map((client) => autoplay(client, strategy)));
  await white.until(({ state }) => state.game === 2 && state.stage === 'play');
  await white.resignMatch();
  await playing;
  close();
  const text = async (file) => Buffer.from(await getMatchFile(url, id, file)).toString();
  return { clients: { white, black }, record: await text('record'), log: await text('log') };
}

/** A real and honest server with a match of each scheme, and players who try to put blame on it. */
export class Complaints {
  static async open() {
    const settings = { ADMIN_TOKENS: `ada:${TOKEN}`, AUDIT_SECONDS: '0', REQUESTS_PER_MINUTE: '100000' };
    const server = await startThrowawayServer(settings);
    const matches = await Promise.all(ONLINE_SCHEMES.map((dice) => playShortMatch(server.url, dice)));
    return Object.assign(new Complaints(), { server, matches, serverKey: server.context.signer.publicKey });
  }

  close() {
    return this.server.close();
  }

  /** Throws if the edits of a seed put blame on the server, and otherwise gives the answer to the dispute. */
  async try(seed) {
    const random = seededRandom(`complaint ${seed}`);
    const [match, seat] = [this.matches[ONLINE_SCHEMES.indexOf(schemeFor(seed))], pick(random, SEATS)];
    const client = match.clients[seat];
    const genuine = client.receipt();
    const others = this.matches.filter((other) => other !== match);
    const { files, deeds } = await editFiles({
      random,
      seat,
      genuine,
      log: match.log,
      terms: client.view.state.terms,
      seatKey: {
        secret: Buffer.from(client.secretKey, 'hex'),
        key: new SigningKey(client.secretKey).publicKey,
      },
      other: pick(random, others).clients[seat].receipt(),
    });
    const acts = genuine.events.filter((event) => event.seat === seat && event.signature);
    const asked = pick(random, [
      {},
      { match: genuine.match },
      { match: genuine.match, event: pick(random, acts).seq },
    ]);
    try {
      for (const given of [files, { ...files, 'match.json': match.record }]) {
        await this.#verify(given, []);
        await this.#verify(given, [this.serverKey]);
      }
      return await this.#dispute(files, asked);
    } catch (cause) {
      throw new Error(`Complaint ${seed}: ${cause.message}. ${JSON.stringify({ ...deeds, ...asked })}`, {
        cause,
      });
    }
  }

  /** With no pin, files in which no signature is the server's are those of some other server, which they may accuse. */
  async #verify(files, pinnedKeys) {
    const { failure, keys } = await verifyFiles(files, { pinnedKeys }).catch((error) => {
      if (error instanceof InputError) return {};
      throw error;
    });
    if (!failure?.signed) return;
    const isOfThisServer =
      pinnedKeys.length > 0 || keys.some(({ publicKey }) => publicKey === this.serverKey);
    assert(
      !isOfThisServer,
      `${Object.keys(files)} with ${pinnedKeys.length} pins show a signed ${failure.code}`,
    );
  }

  async #dispute(files, asked) {
    const uploads = Object.entries(files).map(([name, content]) => ({
      name,
      base64: Buffer.from(bytesOf(content)).toString('base64'),
    }));
    const response = await fetch(`${this.server.url}/api/v1/admin/disputes`, {
      method: 'POST',
      headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
      body: JSON.stringify({ ...asked, files: uploads }),
    });
    const { answer, ruling, report, error } = await response.json();
    if (error) {
      assert(['malformed', 'not-found'].includes(error.code), `the dispute meets the error ${error.code}`);
      return 'refused';
    }
    assert(['agrees', 'files-depart'].includes(answer), `the answer is ${answer}`);
    assert(!report?.failure?.signed, "the dispute's report has a signed failure");
    // Each seat signed all its acts with one key.
    if (ruling || asked.event) assert(ruling?.code === 'act-signed', `the ruling is ${ruling?.code}`);
    return ruling ? `${answer}, ${ruling.code}` : answer;
  }
}
