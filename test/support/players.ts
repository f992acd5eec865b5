import WebSocket from 'ws';
import { autoplay, createMatch, joinMatch, MatchClient, memoryStore } from '../../src/entry/client.js';
import { actOf, fold, seatActOf } from '../../src/game/match/index.js';
import { matchCommandSchema } from '../../src/game/protocol/index.js';
import { keyPair, signAct } from './match-files.js';
import { randomStrategy } from './simulation.js';

/** Creates a match and joins it. */
export async function ticketsFor(server, settings = {}) {
  const white = await createMatch(server, { name: 'Ann', variant: 'backgammon', length: 1, ...settings });
  const black = await joinMatch(server, white.id, { name: 'Bob', invite: white.invite });
  return { id: white.id, white, black };
}

/** Two SDK clients at a new match. `options` may hold client options under `white` and `black`. */
export async function seatPlayers(server, settings = {}, options = {}) {
  const tickets = await ticketsFor(server, settings);
  const [white, black] = await Promise.all(
    ['white', 'black'].map((seat) =>
      MatchClient.connect({ server, store: memoryStore(), ...tickets[seat], ...options[seat] }),
    ),
  );
  const close = () => {
    white.close();
    black.close();
  };
  return { id: tickets.id, tickets, white, black, close };
}

/** Mostly racing, which halves a game of backgammon and still leaves some hits in it. */
export function playOut({ white, black }, seed = 1, { haste = 0.8, doubles } = {}) {
  const habits = { haste, doubles };
  return Promise.all([
    autoplay(white, randomStrategy(seed, habits)),
    autoplay(black, randomStrategy(seed + 1, habits)),
  ]);
}

/** Runs on to the first decision of the current game, and says who has it. */
export async function startGame(players) {
  const both = [players.white, players.black];
  if (players.white.view.state.terms.dice !== 'live') {
    await Promise.all(
      both.map((client) => client.until(({ state }) => state.stage === 'setup' && state.dice.archive)),
    );
    await Promise.all(both.map((client) => client.ready()));
  }
  const [{ state }] = await Promise.all(
    both.map((client) => client.until(({ state }) => state.stage === 'play' && state.table.phase !== 'draw')),
  );
  const [mover, waiter] = state.table.turn === 'white' ? both : both.toReversed();
  return { mover, waiter };
}

/** Signs an act as the seat of the socket that got these frames. Any other frame, or one that names `signature`, stays as it is. */
function signedAfter(frames, frame) {
  const seat = frames.find(({ type }) => type === 'welcome')?.seat;
  const { data: command } = matchCommandSchema.safeParse(frame);
  if (!seat || !command || 'signature' in frame) return frame;
  const events = frames.flatMap((heard) => heard.events ?? []);
  const state = fold(events);
  const act = seatActOf(actOf(state, seat, command), state.terms.dice);
  return act ? { ...frame, ...signAct(state.terms.id, act, events.at(-1), keyPair(seat)) } : frame;
}

/** A socket with no SDK on it, which keeps every frame that it gets. */
export async function rawSocket(server, id, options) {
  const socket = new WebSocket(`${server.replace('http', 'ws')}/api/v1/matches/${id}/socket`, options);
  const frames = [];
  let read = 0;
  socket.on('message', (data) => frames.push(JSON.parse(data.toString())));
  const closed = new Promise((resolve) => socket.on('close', resolve));
  await new Promise((resolve, reject) => socket.once('open', resolve).on('error', reject));

  const send = (frame) =>
    socket.send(typeof frame === 'string' ? frame : JSON.stringify(signedAfter(frames, frame)));
  const next = async (matches) => {
    for (;;) {
      while (read < frames.length) if (matches(frames[read++])) return frames[read - 1];
      await new Promise((resolve) => socket.once('message', resolve));
    }
  };
  const isAnswer = (frame) => frame.type === 'refused' || frame.type === 'welcome' || frame.ack !== undefined;
  const ask = (frame) => {
    send(frame);
    return next(isAnswer);
  };
  return { socket, frames, closed, send, next, ask };
}
