import { translate } from '../../platform/translate.js';
import { PHRASES } from './phrases.js';

/** Every sentence that the verifier shows, by kind and code. They are ICU messages. */
export const MESSAGES = {
  /** What the verdict means. */
  summary: {
    'proved-sealed':
      'Proved: every throw was sealed by both players before the game and opened only in its turn, and every move and score is right.',
    'proved-classic':
      'Proved, if each player made their own throws at random: every throw was sealed before the game, and every move and score is right.',
    'proved-mixed':
      'Proved: every throw was mixed from what both players sealed before the game, and every move and score is right.',
    'proved-live':
      "Proved: every throw was made by both players together, neither seeing the other's half first, and every move and score is right.",
    consistent: 'Consistent: nothing wrong was found, but these files are not enough for a proof.',
    'consistent-classic':
      'Consistent, if each player made their own throws at random: nothing wrong was found, but these files are not enough for a proof.',
    'consistent-seeded':
      "Consistent: every roll follows from the game's secret number, and that number fits the fingerprint in the journal.",
    failed: 'Failed: the files contradict each other or the rules.',
  },

  /** What a scheme cannot prove, whatever the verdict. */
  limits: {
    sealed: 'Sealed dice cannot show that the server did not end the match early or cut a player off.',
    classic:
      'Classic dice cannot show that a player made their own throws at random, or that the server did not look ahead.',
    mixed: "Mixed dice cannot show that the server, which held both players' throws, did not look ahead.",
    live: 'Live dice cannot show that the server did not end the match early or cut a player off.',
    seeded:
      'Seeded dice cannot show that the device did not look ahead. It could also have picked its secret number, unless you added your own words after seeing the fingerprint.',
  },

  claim: {
    held: "Before the first throw, a player's device already held the server's promise of the dice.",
    archive: 'The archive is the one that was announced before play.',
    commitments: 'The throws that were opened are the ones that were sealed.',
    offsets: "Each player's throws start where the offsets say.",
    throws: 'Every throw is the one that was due.',
    moves: 'Every move and use of the cube is legal.',
    'white-acts': "Everything done for white bears white's signature.",
    'black-acts': "Everything done for black bears black's signature.",
    score: 'The result and the score are right.',
    signature: 'The server has signed its record of the game, and that record is unbroken.',
    log: "The match log agrees with the server's record.",
    'public-log': "This result is in the site's public log, so it cannot be changed unnoticed.",
  },

  /** What stands between `consistent` and `proved`. */
  missing: {
    receipt:
      "No player's receipt was given. Add one: without it, a server could have made up all these files together.",
    'own-secret':
      "No receipt shows the player's own dice for game {game} as they were before the first throw. Add the receipt of the device that began that game.",
    'own-acts':
      'Something was done for {seat} that their receipts do not show (event {seq}; {count} in all). If {seat} also played on another device, add its receipt. If not, the server acted for them.',
    'invited-key':
      'The device that first played for {seat} is not the one that made the invitation. If {seat} began on another device, add its receipt. If not, somebody else held that seat.',
    'early-deadline':
      "The server said that time had run out (event {seq}). By the clock of a player's device, that was {seconds, plural, one {one second} other {# seconds}} too early.",
    'no-time': 'The terms of this match left a player no time to act before event {seq}.',
    'denied-act':
      'After event {seq}, the device of {seat} asked for something that the rules allowed, and the server did not carry it out.',
    'kept-roll':
      'One device of {seat} had already sent a roll when another doubled, offered to resign or accepted a resignation (event {seq}). The server and the opponent together could have known that throw.',
    'receipt-end': "No player's receipt reaches the end of the match. Add one that was saved after it ended.",
    'match-end': 'The record stops at event {seq}, before the end of the match.',
    signature: 'Nothing here shows that the server vouched for the end of the match.',
    sequences: 'The archive of game {game} is missing or still locked, so not all its throws were checked.',
    throws: 'The match ended before any throw, so there are no dice to prove.',
    'whole-match': 'This log may not be the whole match: games or rolls may have been left out.',
    'whole-game': 'The journal of game {game} has no result, so it may not be the whole game.',
    moves: 'Moves of game {game} are not written down, so from there on only the dice were checked.',
    'fingerprint-seen':
      'A journal cannot show when its fingerprint was made. Compare it with the one that you saw before the game.',
  },

  warning: {
    'improbable-sequence':
      'The throws of {seat} in game {game} do not look random. The chance that fair dice give throws like them is at most {pValue}.',
    'not-signing':
      'At event {seq}, the device of {seat} was not signing its moves. Only its own receipt can show who made them.',
    'nobody-signed':
      "Nobody signed their moves in this match, so only a player's own receipt can show who made them.",
    'key-changed': 'The server says that another device took over the seat of {seat} at event {seq}.',
    'missing-key':
      'The server has no key to the file of {seat} in the archive of game {game}. That happens when a connection is lost, a match is stopped or the file is false. The match record proves those throws without it, but the log alone does not.',
    'false-file':
      'The file that {seat} handed in for game {game} does not hold the throws that {seat} opened in play. The match record proves those throws without it.',
    'bad-inclusion':
      'The extract from the public log in {file} does not fit this match. The copy may be damaged.',
    'called-off':
      "The match was ended with no winner after the server had seen some of a player's dice for game {game}. A server could do that to be rid of dice that it does not like.",
    aborted: 'The site stopped the match: {reason}',
    annulled: 'Game {game} does not count, because its throws ran out.',
  },

  failure: {
    'malformed-event': 'The file holds an event that no match can have.',
    'broken-chain': 'Something in this file was changed, removed or moved after it was written.',
    'out-of-order': 'An event or a line is missing or out of place.',
    'cut-short': 'The file stops before the end of the match.',
    'no-rolls': 'The file holds no rolls and no result.',
    'histories-differ': 'Two files give different accounts of the match.',
    'wrong-head': 'The server vouched for a different account of the match.',
    'false-signature': 'The file says that the server vouched for it, but that does not check out.',
    'foreign-key': "The match is signed with a key that is not the server's.",
    'forged-act': "Something was done in a player's name that did not come from their device.",
    'wrong-terms': 'The match has terms that no server may offer.',
    'wrong-scheme': 'The dice are of a kind that no server offers.',
    'wrong-commitment': 'The dice that were used are not the ones that were sealed.',
    'wrong-archive': 'An archive is not the one that belongs to this game.',
    'unsafe-archive': 'An archive is not locked properly, or does not hold just the throws of both players.',
    'wrong-password': 'The released password is not the one that was announced, or does not open an archive.',
    'wrong-offsets': 'The offsets are not the ones that were picked.',
    'wrong-throw': 'A throw is not the one that was due.',
    'illegal-move': 'A move, a double or a resignation is against the rules.',
    'wrong-score': 'A result or a score is wrong.',
    'unreadable-line': 'A line is damaged.',
    'log-differs': 'The match log does not agree with the other files.',
    alarm: "A player's device saw the server contradict itself.",
  },

  /** Why there is no verdict. */
  input: {
    'nothing-usable':
      'No match log, match record, receipt or journal was found. Archives need one of them beside them, and a saved e-mail needs a name that ends in .eml.',
    'missing-password':
      'The archives need the password, which is released when the match has ended. Type it in, or add a file that holds nothing else.',
    'wrong-password': 'That is not the password of this match. Check it for typing mistakes.',
    'wrong-key':
      'The keys of game {game} in {file} do not open the files in its archive. Use the original log, and the archive of this match.',
    'missing-archive':
      'The archive of game {game} is missing. Add its ZIP file, or the text file from inside it.',
    'unknown-version':
      '{file} is in format version {version}, which this verifier does not know. Use a newer one.',
    'several-matches': '{file} and {other} are of different matches. Verify one match at a time.',
    'journal-with-match':
      '{file} is the journal of an offline game, in which no server had a part, so it has nothing to do with {other}. Verify it by itself.',
    'too-large': '{file} is over the limit of {limit}.',
    malformed: '{file} cannot be read: {cause}.',
    'unread-line':
      'Line {line} of {file} cannot be read: "{text}". The copy was probably changed on its way. Mend that line, or use the original file.',
    'wrapped-line':
      'Line {line} of {file} runs on into the next, and may have been misread: "{text}". Put it back on one line, or use the original file.',
    'repeated-line':
      'Line {line} of {file} comes twice or was given another number: "{text}". Use the original file.',
    'missing-lines': '{file} lacks a roll or more before line {line}: "{text}". Use a whole copy.',
    'cut-off': '{file} stops too early, after line {line}: "{text}". Use a whole copy.',
    incomplete: '{file} is incomplete: near line {line} it lacks {expected}. Use a whole copy.',
    headless:
      '{file} has rolls from line {line} on, but the lines that begin a log or a journal are missing or were changed. Use the original file.',
    'altered-text':
      'The rolls in {file} do not follow from the Text in line {line}. Mail and chat often alter such a text, and every space counts. Use the original journal: if this is it, its dice were not made from that text.',
    'altered-name':
      'Line {line} of {file} has {actual} where {other} has {expected}. The copy may have been altered on its way. Use the original file.',
    'altered-event':
      'Event {seq} of {file} is damaged, perhaps by a mail program or an editor. Use the original file.',
    'altered-sequences':
      'The throws in {file} are cut short or altered. Use the archive, or extract them again.',
    'short-sequences': 'The list of throws for game {game} ends before the game does. Use the whole archive.',
    'repacked-archive':
      '{file} is not packed as the server must have made it, and was probably unpacked and packed again. Use the archive as it was downloaded, or the text file from inside it.',
    'foreign-archive':
      "{file} does not open with this match's password. It is of another match, or was packed again.",
    'foreign-shots': '{file} holds the dice of no game of this match. Leave it out.',
    'bad-key':
      '"{key}" is not a site\'s key. A key has 64 characters and its id has 32, all of them digits or the letters a to f.',
  },

  phrase: PHRASES,
} as const;

export type MessageKind = keyof typeof MESSAGES;
export type CodeOf<Kind extends MessageKind> = keyof (typeof MESSAGES)[Kind] & string;
export type Values = Readonly<Record<string, string | number>>;

/** `text` is English. To translate, look up `code` and fill in `values`. Values may hold users' text. */
export interface Message<Kind extends MessageKind> {
  readonly code: CodeOf<Kind>;
  readonly text: string;
  readonly values: Values;
}

export function message<Kind extends MessageKind>(
  kind: Kind,
  code: CodeOf<Kind>,
  values: Values = {},
): Message<Kind> {
  return { code, text: translate({ en: MESSAGES[kind] }, { code, values }), values };
}

export function isCodeOf<Kind extends MessageKind>(kind: Kind, code: string): code is CodeOf<Kind> {
  return Object.hasOwn(MESSAGES[kind], code);
}

/** A phrase, or what needs no translation: dice, a line of a log, a hash. */
export type Wording = Message<'phrase'> | string;

export function phrase(code: CodeOf<'phrase'>, values?: Values): Message<'phrase'> {
  return message('phrase', code, values);
}

export function inEnglish(wording: Wording): string {
  return typeof wording === 'string' ? wording : wording.text;
}

/** The values that put a phrase at `{name}`: its English, and for a translator its own values and `nameCode`. */
export function valuesFor(name: string, wording: Wording): Values {
  if (typeof wording === 'string') return { [name]: wording };
  return { ...wording.values, [name]: wording.text, [`${name}Code`]: wording.code };
}

export function asSentence({ text }: Message<'phrase'>): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
