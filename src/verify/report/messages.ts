import { translate } from '../../platform/translate.js';
import { PHRASES } from './phrases.js';

/** Every sentence that the verifier shows, by kind and code. They are ICU messages. */
export const MESSAGES = {
  /** What the verdict means. */
  summary: {
    'proved-sealed':
      'Proved: every throw was made from both sequences, which were committed before play and opened one throw at a time, and every move and score is right.',
    'proved-classic':
      "Proved, with each player's own sequence taken on trust: every throw came from the sequences that were committed before play, and every move and score is right.",
    'proved-mixed':
      'Proved: every throw was mixed from both sequences that were committed before play, and every move and score is right.',
    'proved-live':
      'Proved: every throw was made from two shares, each committed before the other was seen, and every move and score is right.',
    consistent: 'Consistent: the files agree with each other, but they are not enough for a proof.',
    'consistent-classic':
      "Consistent, with each player's own sequence taken on trust: the files agree with each other, but they are not enough for a proof.",
    'consistent-seeded':
      'Consistent: every roll follows from the seed, and the seed has the fingerprint that the journal states.',
    failed: 'Failed: the files contradict each other or the rules.',
  },

  /** What a scheme cannot prove, whatever the verdict. */
  limits: {
    sealed: 'Sealed dice cannot show that the server did not end the match early or cut a player off.',
    classic:
      'Classic dice cannot show that a player made their own sequence at random, or that the server did not look ahead.',
    mixed: 'Mixed dice cannot show that the server, which held both sequences, did not look ahead.',
    live: 'Live dice cannot show that the server did not end the match early or cut a player off.',
    seeded:
      'Seeded dice cannot show that the device did not look ahead, or that it did not pick its seed, unless you typed a text after seeing the fingerprint.',
  },

  claim: {
    held: 'A player held the signed commitments before the first throw.',
    archive: 'The archive is the one that was announced before play.',
    commitments: 'What was revealed is what was committed to.',
    offsets: 'Each sequence starts where the offsets say.',
    throws: 'Every throw is the one that was due.',
    moves: 'Every move and use of the cube is legal.',
    'white-acts': "Every act of white is signed with white's key.",
    'black-acts': "Every act of black is signed with black's key.",
    score: 'The result and the score are right.',
    signature: 'The game is in an unbroken chain that the server signed.',
    log: 'The text log agrees with the signed events.',
    'public-log': "This result is in the site's public log, so it cannot be changed unnoticed.",
  },

  /** What stands between `consistent` and `proved`. */
  missing: {
    receipt:
      "No player's receipt was given. Without one, a server could have made up all these files together.",
    'own-secret':
      'No receipt holds its own dice for game {game} from before the first throw. The receipt of the device that began the game does.',
    'own-acts':
      'No receipt of {seat} accounts for event {seq}, which is in their name (such events in all: {count}). If {seat} also played on another device, add its receipt. If not, the server acted for them.',
    'invited-key':
      'The first act of {seat} is not signed with the key that the invitation named. If {seat} began on another device, add its receipt. If not, somebody else held that seat.',
    'early-deadline':
      "The server said that time had run out (event {seq}). By the clock of a player's device, that was {seconds} s too early.",
    'no-time': 'The terms of this match left a player no time to act before event {seq}.',
    'denied-act':
      'After event {seq}, the device of {seat} asked for something that the rules allowed, and the server did not carry it out.',
    'kept-roll':
      'One device of {seat} had already sent a roll when another doubled, offered to resign or accepted a resignation (event {seq}). The server and the opponent together could have known that throw.',
    'receipt-end': "No player's receipt reaches the end of the match.",
    'match-end': 'The events stop at number {seq}, before the end of the match.',
    signature: "The server's signature on the end of the match is missing.",
    sequences: 'The archive of game {game} is missing or still locked, so not all its throws were checked.',
    throws: 'The match ended before any throw, so there are no dice to prove.',
    'whole-match': 'The log is not shown to be a whole match: games or rolls may have been left out.',
    'whole-game': 'The journal of game {game} is not shown to be whole: it has no result.',
    moves: 'Moves of game {game} are not written down, so from there on only the dice were checked.',
    'fingerprint-seen':
      'A journal cannot show when its fingerprint was fixed. Compare it with the one that was on the board before the draw.',
  },

  warning: {
    'improbable-sequence':
      'The sequence of {seat} in game {game} does not look random: honest dice give one like it with a probability of at most {pValue}.',
    'not-signing':
      'The seat of {seat} was not signing at event {seq}, so only its own receipt can show who made such acts.',
    'nobody-signed':
      "Nobody signed their moves in this match, so only a player's own receipt can show who made them.",
    'key-changed': 'The server says that another device took over the seat of {seat} at event {seq}.',
    'missing-key':
      'The server lists no key that opens the file of {seat} in game {game}. A lost connection, an aborted match and a false file all leave it so. The signed record proves those throws without it, and the log alone does not.',
    'false-file':
      'The file that {seat} handed in for game {game} does not hold the throws that {seat} opened in play. The signed record proves those throws without it.',
    'bad-inclusion':
      'The proof in {file} that the match is in the public log does not hold. The copy may be damaged.',
    'called-off':
      "The match was ended with no winner after the server had seen some of a player's dice for game {game}. A server could do that to be rid of dice that it does not like.",
    aborted: 'An admin aborted the match: {reason}',
    annulled: 'Game {game} was annulled, because a sequence ran out.',
  },

  failure: {
    'malformed-event': 'An event is not of any known form.',
    'broken-chain': 'Something in this file was changed, removed or moved after it was written.',
    'out-of-order': 'An event or a line is missing or out of place.',
    'cut-short': 'The file stops before the end of the match.',
    'no-rolls': 'The file holds no rolls and no result.',
    'histories-differ': 'Two files tell different histories.',
    'wrong-head': 'The server signed another course of the match than this one.',
    'false-signature': 'A signature is false.',
    'foreign-key': "The match is signed with a key that is not the server's.",
    'forged-act': "An act in a player's name was not signed by that player.",
    'wrong-terms': 'The match has terms that no server may offer.',
    'wrong-scheme': 'The dice are of a scheme that no server offers.',
    'wrong-commitment': 'A sequence, share or seed is not the one that was committed to.',
    'wrong-archive': 'An archive is not the one that belongs to this game.',
    'unsafe-archive': 'An archive is not locked properly, or does not hold just the throws of both players.',
    'wrong-password': 'The released password is not the one that was announced, or does not open an archive.',
    'wrong-offsets': 'The offsets are not the ones that were picked.',
    'wrong-throw': 'A throw is not the one that was due.',
    'illegal-move': 'A move or a call is against the rules.',
    'wrong-score': 'A result or a score is wrong.',
    'unreadable-line': 'A line is damaged.',
    'log-differs': 'The text log tells another match than the other files.',
    alarm: "A player's client saw the server contradict itself.",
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
      'The sequences in {file} are cut short or altered. Use the archive, or extract them again.',
    'short-sequences': 'The sequences of game {game} stop before its rolls do. Use the whole archive.',
    'repacked-archive':
      '{file} is not packed as the server must have made it, and was probably unpacked and packed again. Use the archive as it was downloaded, or the text file from inside it.',
    'foreign-archive':
      "{file} does not open with this match's password. It is of another match, or was packed again.",
    'foreign-shots': '{file} holds the dice of no game of this match. Leave it out.',
    'bad-key': '"{key}" is neither a public key (64 hex digits) nor the id of one (32).',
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
