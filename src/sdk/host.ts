// For host applications and the seats that they give out. It runs in a browser too, but a service key belongs on a server.
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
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
  type ResultPage,
  resultPageSchema,
} from '../api/pairings.js';
import { call, requireSecureAddress } from './api.js';
import { isRetryable } from './error.js';
import { RETRY, type RequestOptions } from './http.js';
import { notedTerms, noteTerms } from './noted-terms.js';

export type { Appointment };

export const CHECK_IN_EVERY_MS = 2000;

/** Every request of this file is safe to repeat. */
const withToken = (token: string): RequestOptions => ({ ...RETRY, token });

const pathOf = (pairing: string): `/${string}` => `/pairings/${encodeURIComponent(pairing)}`;

/** A host application's side of the server. Each call rejects with a `FairgammonError` that has the `code`. */
export class HostClient {
  readonly #site: { readonly server: string };
  readonly #options: RequestOptions;

  constructor({ server, key }: { readonly server: string; readonly key: string }) {
    requireSecureAddress(server);
    this.#site = { server };
    this.#options = withToken(key);
  }

  /** Give an `idempotencyKey` of your own, and the call can be repeated after a crash of your program too. */
  pair(
    request: PairingRequest,
    { idempotencyKey = bytesToHex(randomBytes(16)) } = {},
  ): Promise<PairingTicket> {
    const headers = { 'idempotency-key': idempotencyKey };
    return call(pairingTicketSchema, this.#site, 'POST /pairings', {
      ...this.#options,
      headers,
      json: request,
    });
  }

  pairing(id: string): Promise<Pairing> {
    return call(pairingSchema, this.#site, `GET ${pathOf(id)}`, this.#options);
  }

  pairings({ state, before }: PairingQuery = {}): Promise<PairingPage> {
    const query = new URLSearchParams({ ...(state && { state }), ...(before && { before }) });
    return call(pairingPageSchema, this.#site, `GET /pairings?${query}`, this.#options);
  }

  cancel(id: string): Promise<Pairing> {
    return call(pairingSchema, this.#site, `POST ${pathOf(id)}/cancel`, this.#options);
  }

  /** Store `next` together with what you did about the page, and each result counts exactly once. */
  results(after: string = FEED_START): Promise<ResultPage> {
    return call(
      resultPageSchema,
      this.#site,
      `GET /results?${new URLSearchParams({ after })}`,
      this.#options,
    );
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
  const appointment = await call(
    appointmentSchema,
    seat,
    `GET ${pathOf(seat.pairing)}/seat`,
    withToken(seat.token),
  );
  noteTerms(seat.pairing, appointment);
  passTermsOn(seat, appointment.match);
  return appointment;
}

/** Gives the match's id, or null for now. Rejects with `match-over` if there will be no match. */
export async function checkIn(seat: PairedSeat): Promise<string | null> {
  const { match } = await call(
    checkInSchema,
    seat,
    `POST ${pathOf(seat.pairing)}/check-in`,
    withToken(seat.token),
  );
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
