import { type RefusalCode, RefusedError } from '../game/protocol/refusal.js';
import { defineText, translate } from '../platform/translate.js';

export const clubRefusalText = defineText(
  {
    'no-such-club': 'There is no such club, or only its members can see it. To join, ask for its invitation.',
    'no-such-event': 'The club has no such event, or it is in a closed season.',
    'no-such-season': 'The club has no such season.',
    'not-in-club': 'That member is not in the club.',
    'old-invitation': 'This invitation does not work any more. Ask the club for its new link.',
    'old-organiser-link': 'This link has been used, or has run out. Ask the admin for another.',
    'was-removed': 'You were removed from this club. Its organisers can let you back in.',
    'owner-only': 'Only the club’s owner can do that.',
    'organisers-only': 'Only the club’s organisers can do that.',
    'not-an-organiser': 'An admin must first allow you to organise.',
    'heir-may-not-organise': 'An admin must first allow the new owner to organise.',
    'owner-stays': 'The owner must first hand the club over, or delete it.',
    'club-suspended': 'An admin has suspended this club.',
    'club-dormant': 'The club can hold no new events until it has an owner who may organise.',
    'event-exists': 'The club already has an event with this name and this start.',
    'cannot-repeat': 'Only an event with a set start can repeat, and a league cannot.',
    'league-of-another': 'That league belongs to another club, and so does its next season.',
    'season-open': 'Close the present season first.',
    'too-many-members': 'A club has at most {most, number} members.',
    'too-many-organisers': 'A club has at most {most} organisers.',
    'too-many-owned': 'A member owns at most {most} clubs.',
    'too-many-joined': 'A member belongs to at most {most} clubs.',
    'too-many-unfinished': 'A club has at most {most} unfinished events.',
    'too-many-events': 'A season has at most {most} events. Close it, and start the next.',
    'too-many-weeklies': 'A club has at most {most} weekly events.',
    'too-many-seasons': 'A club has at most {most} seasons.',
  },
  {
    'no-such-club': 'Такого клуба нет, или он виден только своим. Чтобы вступить, попросите приглашение.',
    'no-such-event': 'У клуба нет такого турнира, или он относится к закрытому сезону.',
    'no-such-season': 'У клуба нет такого сезона.',
    'not-in-club': 'Этот участник не состоит в клубе.',
    'old-invitation': 'Это приглашение больше не действует. Попросите у клуба новую ссылку.',
    'old-organiser-link': 'Эта ссылка уже использована или устарела. Попросите у администратора другую.',
    'was-removed': 'Вас исключили из этого клуба. Вернуть вас могут его организаторы.',
    'owner-only': 'Это может сделать только владелец клуба.',
    'organisers-only': 'Это могут сделать только организаторы клуба.',
    'not-an-organiser': 'Сначала администратор должен разрешить вам проводить турниры.',
    'heir-may-not-organise': 'Сначала администратор должен разрешить новому владельцу проводить турниры.',
    'owner-stays': 'Владелец должен сначала передать клуб или удалить его.',
    'club-suspended': 'Администратор приостановил работу этого клуба.',
    'club-dormant': 'Новых турниров не будет, пока у клуба нет владельца с правом их проводить.',
    'event-exists': 'У клуба уже есть турнир с таким названием и временем начала.',
    'cannot-repeat': 'Повторять можно только турнир с назначенным началом. Лигу повторять нельзя.',
    'league-of-another': 'Эту лигу проводит другой клуб, и её следующий сезон тоже.',
    'season-open': 'Сначала закройте текущий сезон.',
    'too-many-members': 'В клубе может быть не больше {most, number} участников.',
    'too-many-organisers': 'У клуба может быть не больше {most} организаторов.',
    'too-many-owned': 'У одного владельца может быть не больше {most} клубов.',
    'too-many-joined': 'Состоять можно не больше чем в {most} клубах.',
    'too-many-unfinished': 'У клуба может быть не больше {most} незавершённых турниров.',
    'too-many-events': 'В сезоне может быть не больше {most} турниров. Закройте его и начните следующий.',
    'too-many-weeklies': 'У клуба может быть не больше {most} еженедельных турниров.',
    'too-many-seasons': 'У клуба может быть не больше {most} сезонов.',
  },
);

type ClubFault = keyof typeof clubRefusalText.en;

export function clubRefusal(code: RefusalCode, fault: ClubFault, most?: number): RefusedError {
  const reason = { code: fault, ...(most && { values: { most } }) };
  return new RefusedError({ code, message: translate(clubRefusalText, reason), reason });
}

/** Refuses to add one more to `count` things, if there may be only `most`. */
export function requireRoom(count: number, most: number, fault: ClubFault & `too-many-${string}`): void {
  if (count >= most) throw clubRefusal('limit-reached', fault, most);
}
