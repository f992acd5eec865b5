import { commitmentTo, type Secrets, schemeOf, sequenceFault, shareOf } from '../../game/dice/index.js';
import type { CheckedHistory } from '../../game/record/checked-history.js';
import type { ReceiptGame } from '../../game/record/receipt.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import { differs, type Fault, type Mismatch } from '../findings.js';
import { phrase } from '../report/messages.js';
import { type AnnouncedGame, sequenceMismatch } from './announced-game.js';
import type { CheckedFile } from './signatures.js';

/** What one receipt adds to one game. */
export interface OwnDiceCheck {
  readonly sequences?: Secrets['sequences'];
  /** Whether it had its own dice, and the signed head over both commitments, before the first throw. */
  readonly held?: boolean;
  readonly fault?: Fault | undefined;
}

type Found = (Mismatch & { readonly seq: number }) | undefined;

function at(seq: number, mismatch: Mismatch | undefined): Found {
  return mismatch && { ...mismatch, seq };
}

/** Every share in the seat's name must be the player's own, or the server could have chosen it. */
function shareMismatch(announced: AnnouncedGame, seat: Seat, secret: string): Found {
  const committed = announced.committed[seat];
  const first = commitmentTo(announced, seat, 1, shareOf(secret, 1));
  const found = [
    committed && at(committed.seq, differs('wrong-commitment', first, committed.commitment)),
    ...announced.revealed
      .filter((event) => event.seat === seat)
      .map(({ seq, share = '' }, index) =>
        at(seq, differs('wrong-commitment', shareOf(secret, index + 1), share)),
      ),
  ].find(Boolean);
  return found && { ...found, reason: phrase('other-dice', { seat }) };
}

/** Every opening hashes back to the commitment, so if that is the player's own, they all are. */
function chainMismatch(announced: AnnouncedGame, seat: Seat, page: ReceiptGame): Found {
  const committed = announced.committed[seat];
  const own = schemeOf(announced.scheme).player?.commitment(announced, seat, page);
  const found =
    committed && own ? at(committed.seq, differs('wrong-commitment', own, committed.commitment)) : undefined;
  return found && { ...found, reason: phrase('other-dice', { seat }) };
}

function rollbackMismatch({ revealed }: ReceiptGame, main: CheckedHistory): Found {
  const hash = revealed && main.events[revealed.seq - 1]?.hash;
  const found =
    revealed && hash ? at(revealed.seq, differs('histories-differ', revealed.hash, hash)) : undefined;
  return found && { ...found, reason: phrase('rolled-elsewhere') };
}

function wasHeld({ heldAt = 0 }: ReceiptGame, announced: AnnouncedGame, { heads }: CheckedFile): boolean {
  const bothInAt = Math.max(
    ...SEATS.map((seat) => announced.committed[seat]?.seq ?? Number.POSITIVE_INFINITY),
  );
  const inTime = heldAt >= bothInAt && heldAt < (announced.firstThrowSeq ?? Number.POSITIVE_INFINITY);
  return inTime && heads.some(({ seq }) => seq === bothInAt);
}

export function checkOwnDice(
  copy: CheckedFile,
  announced: AnnouncedGame,
  main: CheckedHistory,
): OwnDiceCheck {
  const seat = copy.receipt?.seat;
  const page = copy.receipt?.games.find(({ game }) => game === announced.game);
  const committed = seat && announced.committed[seat];
  // Dice that this device made but never saw committed were replaced by another device's, and say nothing.
  if (!page || !committed || copy.history?.events[committed.seq - 1]?.hash !== committed.hash) return {};

  const { sequence, secret } = page;
  const { locksSequences } = schemeOf(announced.scheme);
  if (locksSequences && !(sequence && secret)) return {};
  const ofDice = locksSequences
    ? chainMismatch(announced, seat, page)
    : ((sequence === undefined
        ? undefined
        : at(committed.seq, sequenceMismatch(announced, seat, sequence))) ??
      (secret === undefined ? undefined : shareMismatch(announced, seat, secret)));
  const mismatch = ofDice ?? rollbackMismatch(page, main);
  if (mismatch) return { fault: { ...mismatch, file: copy.file } };
  // The server refuses a sequence of a wrong form, so such a one was never played from.
  const isUsable = sequence !== undefined && !sequenceFault(sequence);
  return {
    sequences: isUsable ? { [seat]: sequence } : {},
    held: (isUsable || secret !== undefined) && wasHeld(page, announced, copy),
  };
}
