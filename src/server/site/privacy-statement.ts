// The privacy page of a site whose operator has written none. It must change whenever what is stored does.
import { RETENTION_DAYS } from '../../api/retention.js';
import { defineText, type Language, translate } from '../../platform/translate.js';
import type { Config } from '../config.js';

const en = (name: string): string => `{${name}, plural, one {# day} other {# days}}`;
const ru = (name: string): string => `{${name}, plural, one {# день} few {# дня} other {# дней}}`;

const statement = defineText(
  {
    everybody: `# Privacy

Whoever runs this site has not written a page of their own. This one says what the software, Fairgammon, stores. It asks for no e-mail address, shows no advertising and loads no trackers.

## Kept for good

These are the evidence that the dice were fair. They stay even if you delete your account.

- Every match that had two players: their names, the moves and dice, and when each connected. Anybody who has the link to a match can see it.
- The chat of a match. Its players and the admins can read it, and so can spectators if the match was made that way. The lines of a member are blanked when they delete their account.
- The records of tournaments, with the names of those who entered, and rated results and the tables of clubs under the number of the member.
- A match that another site has arranged here, with the names of guests, even if it was never played.
- What the admins have looked at and done, which may name you.

## Kept for a while

- An invitation to a match that nobody accepted, with your name: ${en('invitation')} after it ends.
- A search for an opponent, a challenge or a rematch: ${en('pairing')} after it ends.
- If you allow notifications, the address at which your browser takes them: ${en('subscription')} after your last visit. A note of each notification: ${en('notification')}. They pass, encrypted, through the push service of your browser.

The network address of a guest who only plays or watches is not stored in the database. It is held in memory, to limit how fast requests may come.`,
    members: `## If you have an account

- Until you delete it: your name, hashes of your password, recovery codes and tokens, your passkeys, whom you have blocked, your clubs, your reports, the times that you propose in a league, the matches that you keep for your progress, and any measures that an admin has taken.
- Each sign-in, with the name of the browser: until you sign out, or ${en('session')} after your last visit.
- The network address from which you signed in: ${en('address')}. The address of an attempt at a password or a recovery code: up to two hours.
- If an admin invited you to sign up, the invitation with their note on it: ${en('signUpInvitation')} after its last day.
- Whether you are online now. You can turn this off.

Your profile, with your ratings and your rated or listed matches, is public. On the page of your account you can download your data, and delete the account. Two cookies keep you signed in and mark your browser as known.`,
    device: `## On your device

Your browser keeps your settings, your seats, the receipts of your matches and your offline games. Clearing its data for this site removes them.

## Backups and logs`,
    backups: `The site makes a backup each day, and keeps the newest {backups, number}. So whatever is deleted, an account too, stays in backups for about ${en('backups')} more.`,
    operator:
      'Whoever runs the site may keep other copies of its data, and logs with network addresses. The software cannot tell for how long, so ask them.',
  },
  {
    everybody: `# Конфиденциальность

Владелец сайта не написал своей страницы. Здесь сказано, что хранит сама программа Fairgammon. Она не спрашивает электронную почту, не показывает рекламу и не подключает счётчики.

## Хранится всегда

Это доказательства того, что броски были честными. Они остаются и после удаления аккаунта.

- Каждый матч, в котором было два игрока: их имена, ходы и броски, время подключений. Матч может посмотреть любой, у кого есть ссылка на него.
- Чат матча. Его читают игроки и администраторы, а если так задано при создании матча, то и зрители. Сообщения участника стираются, когда он удаляет аккаунт.
- Записи турниров с именами игроков, а также результаты матчей на рейтинг и таблицы клубов под номером участника.
- Матч, который назначил здесь другой сайт, с именами гостей, даже если он не состоялся.
- Что смотрели и делали администраторы. Там может встретиться ваше имя.

## Хранится некоторое время

- Приглашение на матч, которое никто не принял, с вашим именем: ${ru('invitation')} после его окончания.
- Поиск соперника, вызов или реванш: ${ru('pairing')} после окончания.
- Если вы разрешили уведомления, адрес, по которому их получает браузер: ${ru('subscription')} после последнего посещения. Отметка о каждом уведомлении: ${ru('notification')}. Уведомления идут в зашифрованном виде через службу вашего браузера.

Сетевой адрес гостя, который только играет или смотрит, в базу данных не попадает. Он держится в памяти, чтобы ограничивать частоту запросов.`,
    members: `## Если у вас есть аккаунт

- Пока вы его не удалите: имя, хеши пароля, кодов восстановления и токенов, ключи доступа, список заблокированных, клубы, жалобы, предложенное вами время матчей лиги, матчи, сохранённые для прогресса, и меры, принятые администратором.
- Каждый вход, с названием браузера: до выхода или ${ru('session')} после последнего посещения.
- Сетевой адрес, с которого вы вошли: ${ru('address')}. Адрес, с которого пробовали пароль или код восстановления: до двух часов.
- Если вас пригласил администратор, приглашение с его пометкой: ${ru('signUpInvitation')} после конца его срока.
- В сети ли вы сейчас. Это можно отключить.

Ваш профиль с рейтингами, матчами на рейтинг и открытыми матчами виден всем. На странице аккаунта можно скачать свои данные и удалить аккаунт. Два файла cookie сохраняют вход и отмечают ваш браузер как знакомый.`,
    device: `## На вашем устройстве

Браузер хранит ваши настройки, места за доской, квитанции матчей и партии без сети. Если очистить данные этого сайта, они пропадут.

## Резервные копии и журналы`,
    backups: `Сайт каждый день делает резервную копию и хранит последние: {backups, number}. Поэтому всё удалённое, в том числе аккаунт, остаётся в копиях ещё примерно ${ru('backups')}.`,
    operator:
      'У владельца сайта могут быть и другие копии данных, а также журналы с сетевыми адресами. Сколько они хранятся, программа не знает: спросите у него.',
  },
);

/** In Markdown. */
export function privacyStatement({ BACKUPS_KEPT }: Config, language: Language): string {
  const values = { ...RETENTION_DAYS, backups: BACKUPS_KEPT };
  return Object.keys(statement.en)
    .filter((code) => code !== 'backups' || BACKUPS_KEPT > 0)
    .map((code) => translate(statement, { code, values }, language))
    .join('\n\n');
}
