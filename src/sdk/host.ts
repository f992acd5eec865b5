// The entry point `fairgammon/host`. It runs in a browser too, but a service key belongs on a server.
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type * as z from 'zod';
import {
  type Appointment,
  appointmentSchema,
  checkInSchema,
  FEED_START,
  type Pairing,
  type PairingPage,
  type PairingQuery,
  type PairingRequest,
  type PairingTicket,
  pairingPageSchema,
  pairingSchema,
  pairingTicketSchema,
  type Result,
  type ResultPage,
  resultPageSchema,
} from '../api/pairings.js';
import { API } from '../game/protocol/index.js';
import { notedTerms, noteTerms } from './agreements.js';
import { read, requestAgain, requireSecureAddress } from './api.js';
import { FairgammonError, isRetryable } from './error.js';

export type { Appointment, Pairing, PairingPage, PairingRequest, PairingTicket, Result, ResultPage };
export { FairgammonError };

/** The body of a webhook. Check its signature with any Standard Webhooks library. */
export interface ResultMessage {
  readonly type: 'result';
  readonly timestamp: string;
  readonly service: string;
  readonly data: Result;
}

export const CHECK_IN_EVERY_MS = 2000;

const POST = { method: 'POST' };

/** Every request of this file is safe to repeat. */
function ask<Value>(
  schema: z.ZodType<Value>,
  { server, token }: Pick<PairedSeat, 'server' | 'token'>,
  path: string,
  init: { method?: string; headers?: Record<string, string>; body?: string } = {},
): Promise<Value> {
  const headers = { ...init.headers, authorization: `Bearer ${token}` };
  return read(schema, requestAgain(new URL(API + path, server), { ...init, headers }));
}

const pathOf = (pairing: string, rest = ''): string => `/pairings/${encodeURIComponent(pairing)}${rest}`;

/** A host application's side of the server. Each call rejects with a `FairgammonError` that has the `code`. */
export class HostClient {
  readonly #access: Pick<PairedSeat, 'server' | 'token'>;

  constructor({ server, key }: { readonly server: string; readonly key: string }) {
    requireSecureAddress(server);
    this.#access = { server, token: key };
  }

  /** Give an `idempotencyKey` of your own, and the call can be repeated after a crash of your program too. */
  pair(
    request: PairingRequest,
    { idempotencyKey = bytesToHex(randomBytes(16)) } = {},
  ): Promise<PairingTicket> {
    const headers = { 'content-type': 'application/json', 'idempotency-key': idempotencyKey };
    return ask(pairingTicketSchema, this.#access, '/pairings', {
      ...POST,
      headers,
      body: JSON.stringify(request),
    });
  }

  pairing(id: string): Promise<Pairing> {
    return ask(pairingSchema, this.#access, pathOf(id));
  }

  pairings({ state, before }: PairingQuery = {}): Promise<PairingPage> {
    const query = new URLSearchParams({ ...(state && { state }), ...(before && { before }) });
    return ask(pairingPageSchema, this.#access, `/pairings?${query}`);
  }

  cancel(id: string): Promise<Pairing> {
    return ask(pairingSchema, this.#access, pathOf(id, '/cancel'), POST);
  }

  /** Store `next` together with what you did about the page, and each result counts exactly once. */
  results(after: string = FEED_START): Promise<ResultPage> {
    return ask(resultPageSchema, this.#access, `/results?${new URLSearchParams({ after })}`);
  }
}

export interface PairedSeat {
  readonly server: string;
  readonly pairing: string;
  readonly token: string;
}

function passTermsOn({ pairing }: PairedSeat, match: string | null): void {
  if (match) noteTerms(match, notedTerms(pairing));
}

export async function getAppointment(seat: PairedSeat): Promise<Appointment> {
  const appointment = await ask(appointmentSchema, seat, pathOf(seat.pairing, '/seat'));
  noteTerms(seat.pairing, appointment);
  passTermsOn(seat, appointment.match);
  return appointment;
}

/** Gives the match's id, or null for now. Rejects with `match-over` if there will be no match. */
export async function checkIn(seat: PairedSeat): Promise<string | null> {
  const { match } = await ask(checkInSchema, seat, pathOf(seat.pairing, '/check-in'), POST);
  passTermsOn(seat, match);
  return match;
}

/** Checks in, through any outage, until there is a match to give to `MatchClient.connect` with the same token. */
export async function waitForMatch(seat: PairedSeat, signal?: AbortSignal): Promise<string> {
  for (;;) {
    signal?.throwIfAborted();
    const match = await checkIn(seat).catch((error: unknown) => {
      if (!isRetryable(error)) throw error;
    });
    if (match) return match;
    await new Promise((resolve) => setTimeout(resolve, CHECK_IN_EVERY_MS));
  }
}
