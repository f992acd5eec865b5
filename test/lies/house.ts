import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { actOf, refusalOf, seatActOf } from '../../src/match/index.js';
import { signatureFault } from '../../src/record/signing.js';
import { SEATS } from '../../src/rules/index.js';

/**
 * A server on real sockets, with one match, that is honest but for one lie. A seat's token is its name.
 * `plot.lie` stands in for the first event at or after `plot.at` that it has a use for.
 */
export class House {
  sockets = {};
  /** How many events each seat has been told, and the commands that came from it. */
  told = { white: 0, black: 0 };
  heard = { white: new Map(), black: new Map() };
  hasLied = false;
  onWork = () => {};
  #queue = Promise.resolve();

  constructor(world, plot) {
    this.worlds = { white: world, black: world };
    this.plot = plot;
  }

  async listen() {
    this.http = createServer(({ url, headers }, response) => {
      // This house keeps no public log.
      if (!headers.authorization) return response.writeHead(404).end();
      const { archives } = this.worlds[headers.authorization.split(' ')[1]];
      response.end(archives.get(Number(url.split('/').at(-2))));
    });
    this.server = new WebSocketServer({ server: this.http }).on('connection', (socket) =>
      socket.on('message', (data) => this.#work(() => this.#receive(socket, JSON.parse(data)))),
    );
    await once(this.http.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${this.http.address().port}`;
  }

  /** An admin's abort ends any history, and needs no player's word. */
  finish() {
    return this.#work(async () => {
      this.hasLied ||= null;
      for (const world of new Set(Object.values(this.worlds))) {
        const abort = { type: 'match-aborted', reason: 'Enough' };
        if (world.state.stage === 'ended') continue;
        for (const event of await world.eventsFor(abort).catch(() => [])) world.append(event);
      }
      for (const seat of SEATS) this.#tell(seat);
    });
  }

  close() {
    for (const socket of this.server.clients) socket.terminate();
    this.http.close().closeAllConnections();
  }

  #work(task) {
    this.#queue = this.#queue.then(task).then(() => this.onWork());
    return this.#queue;
  }

  #tell(seat, frame = { type: 'update' }) {
    const { events, heads } = this.worlds[seat];
    const after = this.told[seat];
    if (!this.sockets[seat] || (after >= events.length && frame.type === 'update' && !frame.ack)) return;
    const news = { events: events.slice(after), heads: heads.filter(({ seq }) => seq > after) };
    this.sockets[seat].send(JSON.stringify({ ...frame, ...news }));
    this.told[seat] = events.length;
  }

  #welcome(seat) {
    const { seq, hash } = this.worlds[seat].events.at(-1);
    this.#tell(seat, { type: 'welcome', seat, latest: { seq, hash }, now: Date.now(), paused: 0 });
  }

  async #receive(socket, frame) {
    if (frame.type === 'ping')
      return socket.send(JSON.stringify({ type: 'time', now: Date.now(), paused: 0 }));
    if (frame.type === 'hello') {
      [this.sockets[frame.token], this.told[frame.token]] = [socket, frame.after];
      return this.#welcome(frame.token);
    }
    const seat = SEATS.find((either) => this.sockets[either] === socket);
    if (!seat) return;
    const world = this.worlds[seat];
    const act = actOf(world.state, seat, frame);
    if (!this.heard[seat].has(frame.id)) {
      this.heard[seat].set(frame.id, frame);
      const others = [...new Set(Object.values(this.worlds))].filter((other) => other !== world);
      const refusal = await this.#carryOut(world, act, frame).catch(() => ({ code: 'internal' }));
      if (refusal) {
        this.heard[seat].set(frame.id, { ...frame, refusal });
        return socket.send(
          JSON.stringify({
            type: 'refused',
            id: frame.id,
            error: { message: '', ...refusal, retryable: false },
          }),
        );
      }
      // A signature of one history is no use in another, so there the seat is said to have stopped signing.
      for (const other of others) await this.#carryOut(other, act, {}).catch(() => {});
    }
    for (const either of SEATS)
      this.#tell(either, { type: 'update', ...(either === seat && { ack: frame.id }) });
  }

  async #carryOut(world, act, { key, seen, signature }) {
    const { state, signing } = world;
    const held = signing.keys[act.seat]?.hex;
    const signed = signature ? { seen, signature, ...(key !== held && { key }) } : held && { key: null };
    const refusal = refusalOf(state, act);
    if (refusal) return refusal;
    if (signature && (await signatureFault(signing, seatActOf(act, signing.scheme), signed)))
      return { code: 'stale-act' };
    const [first, ...rest] = await world.eventsFor(act);
    const due = [{ ...first, ...signed }, ...rest];
    for (const [index, event] of due.entries()) {
      if (await this.#lieInstead(world, due.slice(index))) break;
      world.append(event);
    }
    return undefined;
  }

  async #lieInstead(world, due) {
    const { at, lie, victims, delivery } = this.plot;
    if (this.hasLied !== false || world.events.length + 1 < at) return false;
    const bent = await lie(world.fork(), due[0], this);
    if (!bent) return false;
    this.hasLied = true;
    for (const event of await bent.eventsFor(undefined).catch(() => [])) bent.append(event);
    for (const event of due) world.append(event);
    for (const seat of victims) {
      this.worlds[seat] = bent;
      if (delivery === 'in an unasked welcome') this.#welcome(seat);
      if (delivery === 'after a reconnection' || this.told[seat] > bent.events.length) {
        this.sockets[seat]?.close();
        delete this.sockets[seat];
      }
    }
    return true;
  }
}
