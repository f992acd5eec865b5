import {
  type Catalogue,
  defineText,
  isCodeIn,
  type Language,
  type Phrase,
  translate,
} from '../../platform/translate.js';
import { FairgammonError } from '../../sdk/error.js';

/** Every refusal of the server or the SDK, by its code. `{cause}` is its own English, kept where that says more. */
export const errorText = defineText(
  {
    unreachable: 'The server does not answer. Check your connection and try again.',
    unavailable: 'The server is busy. Try again in a moment.',
    internal: 'Something went wrong on the server. Try again in a moment.',
    'rate-limited': 'That was too many tries in a short time. Wait a moment and try again.',
    'limit-reached': '{cause}',
    malformed: '{cause}',
    'unknown-command': 'The server did not understand this page. Reload it.',
    'not-found': 'There is no such match. Check that the link is whole.',
    unauthorized: '{cause}',
    'wrong-origin': 'The server does not accept play from this address. Tell whoever runs the site.',
    'needs-https': 'That needs a secure connection (HTTPS). Tell whoever runs the site.',
    'signed-out': 'You were signed out on this device. Sign in again to go on playing.',
    'wrong-token': 'You cannot play in this match with this link.',
    'wrong-invite': 'This invitation is not valid. Ask for the link again.',
    'not-seated': 'Only the two players can do that.',
    'match-full': 'Someone else has already taken the seat.',
    'match-over': 'The match is over.',
    'match-running': '{cause}',
    'scheme-not-offered': 'This server does not offer those dice.',
    'offsets-changed': 'The offsets have just changed. Look again, then press Ready.',
    'offsets-frozen': 'The offsets are already locked.',
    'out-of-turn': 'The game has moved on: it is not your turn for that.',
    'not-now': 'That cannot be done at this point of the game.',
    'illegal-play': '{cause}',
    'cube-not-available': 'You cannot double now.',
    'already-committed': 'Your dice for this game are already sealed.',
    'commitment-mismatch': 'The dice on this device are not the ones that were sealed for this game.',
    'bad-sequence': 'The server could not read the dice from this device. Reload the page.',
    'secret-missing': 'The dice of this game were made on another device. Finish the game there.',
    'not-saved': 'This browser could not save your receipt. Free some storage and reload the page.',
    replaced: 'Your seat is open somewhere else.',
    closed: 'The connection was closed.',
    alarm: 'The server contradicted itself, so your browser has stopped playing.',
    'stale-act': 'The game moved on before that arrived. Look at the board, and choose again.',
    'bad-signature': 'The server could not tell that this came from you. Reload the page.',
    'match-damaged':
      'The server’s copy of this match is damaged. Save your receipt, and tell whoever runs the site.',
    'creation-closed': 'You cannot create matches on this site.',
    draining: 'No new match can start during maintenance.',
    forbidden: '{cause}',
    'name-taken': 'A member has that name, or one that looks like it.',
    'no-such-member': 'There is no such member.',
    'wrong-password': 'That is not the right password or code.',
    'wrong-passkey': 'The site does not accept that passkey.',
    suspended: 'An admin has suspended your account. Your account page says why.',
    silenced: 'You cannot chat. Your account page says why.',
    blocked: 'You cannot play this member.',
    'already-playing': 'You are playing another rated match. Finish it first.',
    'challenge-gone': 'That challenge was taken back, or has run out.',
    'no-such-tournament': 'There is no such tournament. Check that the link is whole.',
    'against-the-rules': '{cause}',
    browser: 'The browser could not do that: {cause}',
    other: '{cause}',
  },
  {
    unreachable: 'Сервер не отвечает. Проверьте связь и попробуйте ещё раз.',
    unavailable: 'Сервер занят. Попробуйте чуть позже.',
    internal: 'На сервере что-то сломалось. Попробуйте чуть позже.',
    'rate-limited': 'Слишком много попыток подряд. Подождите немного и попробуйте ещё раз.',
    'limit-reached': 'Пока больше нельзя: вы дошли до предела, который установил сайт.',
    malformed:
      'Сайт не принял то, что вы ввели. Проверьте числа, даты и длину текста. Если текст скопирован, наберите его вручную.',
    'unknown-command': 'Сервер не понял эту страницу. Обновите её.',
    'not-found': 'Такого матча нет. Проверьте, целиком ли скопирована ссылка.',
    unauthorized: 'Для этого нужно войти.',
    'wrong-origin': 'Сервер не разрешает играть с этого адреса. Сообщите владельцу сайта.',
    'needs-https': 'Для этого нужно защищённое соединение (HTTPS). Сообщите владельцу сайта.',
    'signed-out': 'На этом устройстве вы вышли из аккаунта. Войдите снова, чтобы продолжить игру.',
    'wrong-token': 'По этой ссылке играть в матче нельзя.',
    'wrong-invite': 'Это приглашение не действует. Попросите прислать ссылку ещё раз.',
    'not-seated': 'Это могут сделать только игроки.',
    'match-full': 'Место уже занял другой игрок.',
    'match-over': 'Матч окончен.',
    'match-running': 'Это станет доступно после матча.',
    'scheme-not-offered': 'На этом сайте с такими бросками не играют.',
    'offsets-changed': 'Сдвиги только что изменились. Проверьте их и нажмите «Готово».',
    'offsets-frozen': 'Сдвиги уже выбраны, менять их поздно.',
    'out-of-turn': 'Сейчас не ваша очередь: положение на доске уже изменилось.',
    'not-now': 'Сейчас так сделать нельзя.',
    'illegal-play': 'Такой ход не по правилам.',
    'cube-not-available': 'Сейчас удвоить нельзя.',
    'already-committed': 'Ваши броски на эту партию уже запечатаны.',
    'commitment-mismatch': 'Броски на этом устройстве — не те, что были запечатаны для этой партии.',
    'bad-sequence': 'Сервер не смог прочесть броски с этого устройства. Обновите страницу.',
    'secret-missing': 'Броски этой партии остались на другом устройстве. Доиграйте её там.',
    'not-saved': 'Браузер не смог сохранить квитанцию. Освободите место и обновите страницу.',
    replaced: 'Матч открыт в другой вкладке или на другом устройстве.',
    closed: 'Связь прервалась.',
    alarm: 'Сервер противоречит сам себе, поэтому браузер остановил игру.',
    'stale-act': 'Пока ваш ход шёл до сервера, положение изменилось. Посмотрите на доску и решите заново.',
    'bad-signature': 'Сервер не смог убедиться, что это вы. Обновите страницу.',
    'match-damaged': 'Копия матча на сервере повреждена. Сохраните квитанцию и сообщите владельцу сайта.',
    'creation-closed': 'На этом сайте вам нельзя создавать матчи.',
    draining: 'Во время техработ новые матчи не начинаются.',
    forbidden: 'У вас нет на это права.',
    'name-taken': 'Такое или очень похожее имя уже занято.',
    'no-such-member': 'Такого участника нет.',
    'wrong-password': 'Неверный пароль или код.',
    'wrong-passkey': 'Сайт не принял этот ключ доступа.',
    suspended: 'Администратор приостановил ваш аккаунт. Причина указана на странице аккаунта.',
    silenced: 'Вам запрещено писать в чат. Причина указана на странице аккаунта.',
    blocked: 'С этим участником сыграть нельзя.',
    'already-playing': 'У вас уже идёт матч на рейтинг. Сначала доиграйте его.',
    'challenge-gone': 'Этот вызов отменили, или его срок вышел.',
    'no-such-tournament': 'Такого турнира нет. Проверьте, целиком ли скопирована ссылка.',
    'against-the-rules': 'Правила турнира этого не позволяют.',
    browser: 'Браузер не смог это сделать. Его ответ: {cause}',
    other: 'Сервер отказал. Его ответ: {cause}',
  },
);

/** An error that a page words for itself. It is translated when it is shown. */
export class TextError extends Error {
  constructor(
    readonly catalogue: Catalogue,
    readonly phrase: Phrase,
  ) {
    super(translate(catalogue, phrase));
  }
}

/** Words a refusal by its `reason`, if one of the catalogues has that. Any other error is left as it is. */
export function withReason(error: unknown, ...catalogues: Catalogue[]): unknown {
  const reason = error instanceof FairgammonError && error.reason;
  const catalogue = reason && catalogues.find((one) => isCodeIn(one, reason.code));
  return catalogue ? new TextError(catalogue, reason) : error;
}

/** Any other error keeps its own words, which name its cause. */
export function describeError(error: unknown, language: Language): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof TextError) return translate(error.catalogue, error.phrase, language);
  const say = (code: string): string =>
    translate(errorText, { code, values: { cause: error.message } }, language);
  if (error instanceof FairgammonError) return say(isCodeIn(errorText, error.code) ? error.code : 'other');
  return error instanceof DOMException || error instanceof TypeError ? say('browser') : error.message;
}
