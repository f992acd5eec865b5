// Plays both seats of a long nardy match from docs/own-client.md alone: no SDK, and no rules of its own.
// It finds a legal play by asking, since a refused command changes nothing. Given a folder, it saves its receipts.
//
//   node examples/bare-client.js http://127.0.0.1:3000 [FOLDER]
import { createHash, createHmac, generateKeyPairSync, randomBytes, randomInt, sign } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import WebSocket from 'ws';

const api = `${process.argv[2] ?? 'http://127.0.0.1:3000'}/api/v1`;
const sha256 = (data) => createHash('sha256').update(data).digest('hex');
const die = () => randomInt(1, 7);
const byKey = ([a], [b]) => (a < b ? -1 : 1);
const canonical = (json) =>
  JSON.stringify(json, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(byKey)) : value,
  );
const EVENT_OF = {
  commit: 'committed',
  upload: 'uploaded',
  ready: 'ready',
  roll: 'revealed',
  reveal: 'revealed',
  play: 'played',
  'give-key': 'key-given',
};

async function post(path, body) {
  const headers = { 'content-type': 'application/json' };
  const answer = await (
    await fetch(api + path, { method: 'POST', headers, body: JSON.stringify(body) })
  ).json();
  if (answer.error) throw new Error(answer.error.message);
  return answer;
}

/** `links[0]` is the commitment, and `links[p]` opens place `p`. */
function newDice(id, game, seat) {
  const throws = Array.from({ length: 1000 }, () => `${die()}:${die()}`);
  const secret = randomBytes(32);
  const links = [createHmac('sha256', secret).update('fairgammon/1:chain-end').digest('hex')];
  for (let place = 1000; place >= 1; place--)
    links.unshift(
      sha256(`fairgammon/1:link:${id}:${game}:${seat}:${place}:${throws[place - 1]}:${links[0]}`),
    );
  return { throws, links, secret: secret.toString('hex'), fileKey: randomBytes(16).toString('hex') };
}

async function lock(seat, { throws, fileKey }) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { password: fileKey, level: 0, useWebWorkers: false });
  const line = `Player${seat === 'white' ? 1 : 2} (${seat}):\t${throws.join(' ')}\n`;
  await zip.add(`${seat}.txt`, new TextReader(line));
  return Buffer.from(await zip.close());
}

/** Who must open next, unless the game waits for a roll. Both start at place 1 here. */
function opener({ white, black }) {
  if (white.length !== black.length) return white.length < black.length ? 'white' : 'black';
  const firstDice = white.map((dice, index) => (Number(dice[0]) + Number(black[index][0])) % 6);
  const isDrawn = firstDice.some((first, index) => index % 2 === 1 && first !== firstDice[index - 1]);
  return isDrawn ? undefined : ['white', 'black'][white.length % 2];
}

/** Every way to use some of the dice, the fullest first, if only the opponent's checkers stood in the way. */
function* guesses(own, closed, dice) {
  for (const pips of new Set(dice)) {
    for (const from of new Set(own.filter((point) => point > 0))) {
      const to = Math.max(0, from - pips);
      if (closed.has(to) || (to === 0 && Math.max(...own) > 6)) continue;
      const left = dice.toSpliced(dice.indexOf(pips), 1);
      for (const rest of guesses(own.with(own.indexOf(from), to), closed, left)) yield [[from, to], ...rest];
    }
  }
  yield [];
}

function play({ id, seat, token }) {
  const socket = new WebSocket(`${api.replace('http', 'ws')}/matches/${id}/socket`);
  const answers = new Map();
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const key = Buffer.from(publicKey.export({ format: 'jwk' }).x, 'base64url').toString('hex');
  const receipt = {
    format: 'fairgammon-receipt',
    version: 1,
    match: id,
    seat,
    games: [],
    events: [],
    heads: [],
  };
  Object.assign(receipt, { keys: [key], commands: [], commandsFrom: 0 });
  let game;
  // One command at a time: each is signed over the answer to the one before.
  let tasks = Promise.resolve();

  /** Gives the error, if the command is refused for good. */
  async function deliver(frame) {
    socket.send(JSON.stringify(frame));
    const error = await new Promise((resolve) => answers.set(frame.id, resolve));
    return error?.retryable ? sleep(500).then(() => deliver(frame)) : error;
  }

  async function send(command) {
    const { type, file, ...fields } = command;
    const act = {
      type: EVENT_OF[type],
      seat,
      ...fields,
      ...(file && { sha256: sha256(Buffer.from(file, 'base64')) }),
    };
    const { seq: seen, hash } = receipt.events.at(-1);
    const message = `fairgammon/1:act:${id}:${seat}:${seen}:${hash}:${canonical(act)}`;
    const signature = sign(null, Buffer.from(message), privateKey).toString('hex');
    const sent = { id: String(answers.size), act, after: seen };
    receipt.commands.push(sent);
    const error = await deliver({ id: sent.id, ...command, key, seen, signature });
    if (error) receipt.commands.push({ ...sent, refused: true });
    // An opening of the draw may cross the start of the game.
    return error?.code === 'stale-act' ? send(command) : error;
  }

  function open(type) {
    const place = game.opened[seat].length + 1;
    return send({ type, throws: game.dice.throws[place - 1], next: game.dice.links[place] });
  }

  async function move([a, b]) {
    const { own, other } = game;
    const closed = new Set(other.filter((point) => point > 0).map((point) => ((point + 11) % 24) + 1));
    // Moving the foremost checker first keeps most guesses clear of the rule about the head.
    const order = own.toSorted((x, y) => x - y);
    for (const steps of guesses(order, closed, a === b ? [a, a, a, a] : [a, b])) {
      if (!(await send({ type: 'play', steps }))) return;
    }
  }

  /** Takes in an event, and gives what to do about it. */
  function hear(event) {
    switch (event.type) {
      case 'game-opened': {
        const dice = newDice(id, event.game, seat);
        receipt.games.push({ game: event.game, sequence: dice.throws.join(' '), secret: dice.secret });
        game = {
          dice,
          opened: { white: [], black: [] },
          kept: receipt.games.at(-1),
          commitments: 0,
          own: Array(15).fill(24),
          other: Array(15).fill(24),
        };
        return () => send({ type: 'commit', commitment: dice.links[0] });
      }
      case 'committed':
        if (++game.commitments < 2) return undefined;
        if (!receipt.heads.some(({ seq }) => seq >= event.seq))
          throw new Error('The commitments are not signed.');
        game.kept.heldAt = receipt.events.length;
        return async () => send({ type: 'upload', file: (await lock(seat, game.dice)).toString('base64') });
      case 'archive-sealed':
        return async () => {
          const response = await fetch(`${api}/matches/${id}/games/${game.kept.game}/archive`);
          const archive = Buffer.from(await response.arrayBuffer());
          if (sha256(archive) !== event.sha256) throw new Error('That is not the announced archive.');
          game.kept.archive = {
            name: event.name,
            base64: archive.toString('base64'),
            heldAt: receipt.events.length,
          };
          await send({ type: 'ready', offsets: { white: 1, black: 1 } });
        };
      case 'offsets-frozen':
      case 'revealed':
        game.opened[event.seat]?.push(event.throws);
        return opener(game.opened) === seat ? () => open('reveal') : undefined;
      case 'drawn': {
        const [[white], [black]] = event.throws;
        return (seat === 'white' ? white > black : black > white) ? () => open('roll') : undefined;
      }
      case 'thrown':
        return event.seat === seat ? () => move(event.dice) : undefined;
      case 'played': {
        const checkers = event.seat === seat ? game.own : game.other;
        for (const [from, to] of event.steps) checkers[checkers.indexOf(from)] = to;
        return event.seat === seat ? undefined : () => open('roll');
      }
      // The match is one game long.
      case 'match-decided':
        return () => send({ type: 'give-key', game: game.kept.game, fileKey: game.dice.fileKey });
      case 'match-ended':
        return () => {
          if (seat === 'white')
            console.log(`Match ${id}: ${event.winner} wins by ${event.reason}. Password: ${event.password}`);
          if (process.argv[3])
            writeFileSync(`${process.argv[3]}/receipt-${seat}.json`, JSON.stringify(receipt));
          socket.close();
        };
    }
  }

  socket.on('open', () => socket.send(JSON.stringify({ type: 'hello', token })));
  socket.on('message', (data) => {
    const { events = [], heads = [], ack, id: refusedId, error } = JSON.parse(data);
    receipt.events.push(...events);
    receipt.heads.push(...heads);
    answers.get(ack ?? refusedId)?.(error);
    tasks = tasks.then(events.map(hear).findLast(Boolean));
  });
}

const host = await post('/matches', {
  name: 'White',
  variant: 'long-nardy',
  length: 1,
  bot: true,
});
play(host);
play(await post(`/matches/${host.id}/join`, { name: 'Black', invite: host.invite, bot: true }));
