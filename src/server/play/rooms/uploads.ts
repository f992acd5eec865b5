// What players hand in beside their acts, and only the server can check: sequences, locked files and their keys.
import { schemeOf, sequenceFault } from '../../../game/dice/index.js';
import { type Act, addressOf, type MatchState, owedKey } from '../../../game/match/index.js';
import { type MatchCommand, RefusedError, refused } from '../../../game/protocol/index.js';
import { lockedFileFault } from '../../../game/record/locked-file.js';
import type { Seat } from '../../../game/rules/index.js';
import type { Plan, ReadonlyMatch } from '../authority/authority.js';

function refuseUpload(what: string, fault: string): never {
  throw refused('bad-sequence', `The ${what} is not usable: ${fault}.`);
}

export async function checkedUpload(
  state: MatchState,
  seat: Seat,
  { sequence, file = '' }: Extract<MatchCommand, { type: 'upload' }>,
): Promise<Plan['upload']> {
  const { locksSequences, secretMismatch } = schemeOf(state.dice.scheme);
  if (locksSequences) {
    const fault = await lockedFileFault(seat, Buffer.from(file, 'base64'));
    return fault ? refuseUpload('file', fault) : { seat, text: file };
  }
  if (sequence === undefined) throw refused('malformed', 'In "upload", sequence: expected a text.');
  const fault = sequenceFault(sequence);
  if (fault) refuseUpload('sequence', fault);
  const refusal = secretMismatch(state.dice, { sequences: { [seat]: sequence } }, addressOf(state));
  if (refusal) throw new RefusedError(refusal);
  return { seat, text: sequence };
}

/** The log has no openings. With the key to a false file in it, the log's throws would look like the server's lie. */
export async function requireFittingKey(
  { ledger, vault }: ReadonlyMatch,
  act: Extract<Act, { type: 'key-given' }>,
): Promise<void> {
  const owed = owedKey(ledger.state, act);
  if (owed && (await vault.fits(owed, act.fileKey))) return;
  const message = `This key does not open a file with the throws that ${act.seat} opened in game ${act.game}.`;
  throw refused('commitment-mismatch', message);
}
