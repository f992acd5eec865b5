// Plays both seats of a long nardy match from docs/protocol.md alone: no SDK, and no rules of its own.
// It finds a legal play by asking, since a refused command changes nothing.
//
//   node examples/bare-client.js http://127.0.0.1:3000
import { createHash, randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';

const api = `${process.argv[2] ?? 'http://127.0.0.1:3000'}/api/v1`;
const sha256 = (data) => createHash('sha256').update(data).digest('hex');
const die = () => randomInt(1, 7);

async function post(path, body) {
  const headers = { 'content-type': 'application/json' };
  const answer = await (
    await fetch(api + path, { method: 'POST', headers, body: JSON.stringify(body) })
  ).json();
  if (answer.error) throw new Error(answer.error.message);
  return answer;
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

function play({ id, number, seat, token }) {
  const socket = new WebSocket(`${api.replace('http', 'ws')}/matches/${id}/socket`);
  const answers = new Map();
  let game;

  /** Gives the error, if the command is refused for good. */
  async function send(command, commandId = String(answers.size)) {
    socket.send(JSON.stringify({ id: commandId, ...command }));
    const error = await new Promise((resolve) => answers.set(commandId, resolve));
    return error?.retryable ? sleep(500).then(() => send(command, commandId)) : error;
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
        const sequence = Array.from({ length: 1000 }, () => `${die()}:${die()}`).join(' ');
        game = {
          number: event.game,
          sequence,
          commitments: 0,
          own: Array(15).fill(24),
          other: Array(15).fill(24),
        };
        return () =>
          send({
            type: 'commit',
            commitment: sha256(`fairgammon/1:${number}:${event.game}:${seat}:0:${sequence}`),
          });
      }
      case 'committed':
        return ++game.commitments === 2 ? () => send({ type: 'upload', sequence: game.sequence }) : undefined;
      case 'archive-sealed':
        return async () => {
          const archive = await (
            await fetch(`${api}/matches/${id}/games/${game.number}/archive`)
          ).arrayBuffer();
          if (sha256(Buffer.from(archive)) !== event.sha256)
            throw new Error('That is not the announced archive.');
          await send({ type: 'ready', offsets: { white: 1, black: 1 } });
        };
      case 'drawn': {
        const [[white], [black]] = event.throws;
        return (seat === 'white' ? white > black : black > white) ? () => send({ type: 'roll' }) : undefined;
      }
      case 'thrown':
        return event.seat === seat ? () => move(event.dice) : undefined;
      case 'played': {
        const checkers = event.seat === seat ? game.own : game.other;
        for (const [from, to] of event.steps) checkers[checkers.indexOf(from)] = to;
        return event.seat === seat ? undefined : () => send({ type: 'roll' });
      }
      case 'match-ended':
        return () => {
          if (seat === 'white')
            console.log(`Match ${id}: ${event.winner} wins by ${event.reason}. Password: ${event.password}`);
          socket.close();
        };
    }
  }

  socket.on('open', () => socket.send(JSON.stringify({ type: 'hello', token })));
  socket.on('message', (data) => {
    const { events = [], ack, id: refusedId, error } = JSON.parse(data);
    answers.get(ack ?? refusedId)?.(error);
    events.map(hear).findLast(Boolean)?.();
  });
}

const host = await post('/matches', {
  name: 'White',
  variant: 'long-nardy',
  length: 1,
  dice: 'classic',
  bot: true,
});
play(host);
play(await post(`/matches/${host.id}/join`, { name: 'Black', invite: host.invite, bot: true }));
