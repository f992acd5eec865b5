// Invitations to sign up, for a site with SIGN_UP=invited.
import * as z from 'zod';
import { lineSchema, publicMemberSchema } from '../game/protocol/index.js';
import { defineText } from '../platform/translate.js';

export const INVITATION_LIMITS = { usualDays: 7, mostDays: 90, noteLength: 60, pageSize: 50 } as const;

export const newInvitationSchema = z.strictObject({
  note: lineSchema(INVITATION_LIMITS.noteLength)
    .optional()
    .describe('For the admins, such as whom it is for'),
  days: z.int().min(1).max(INVITATION_LIMITS.mostDays).default(INVITATION_LIMITS.usualDays),
});

export const invitationSchema = z.object({
  id: z.int(),
  note: z.string().nullable(),
  organiser: z.boolean().describe("Whether it is an organiser's link"),
  state: z.enum(['open', 'used', 'withdrawn', 'expired']),
  until: z.iso.datetime(),
  member: publicMemberSchema.nullable().describe('Who has signed up with it'),
});
export type Invitation = z.infer<typeof invitationSchema>;

const isRequired = z.boolean().describe('Whether signing up takes an invitation');

export const madeInvitationSchema = invitationSchema.extend({
  link: z.string().describe('Shown this once'),
  isRequired,
});
export type MadeInvitation = z.infer<typeof madeInvitationSchema>;

export const invitationListSchema = z.object({
  isRequired,
  invitations: z.array(invitationSchema).describe('Newest first'),
  next: z.int().nullable(),
});
export type InvitationList = z.infer<typeof invitationListSchema>;

/** The token in an invitation's link, if there is one. A link that ended a sentence often comes with the full stop. */
export function tokenInLink(link: string): string | undefined {
  return /[#&]signup=([\w-]+)/.exec(link)?.[1];
}

export const invitationRefusalText = defineText(
  {
    'invitation-needed':
      'Signing up here takes an invitation from an admin. You can play as a guest without one.',
    'invitation-unknown':
      'This is not an invitation to sign up here. Check that the link is whole, or ask for a new one.',
    'invitation-used': 'This invitation has been used. If that was you, sign in. If not, ask for a new one.',
    'invitation-expired': 'This invitation has run out. Ask for a new one.',
    'invitation-withdrawn': 'This invitation was withdrawn. Ask for a new one.',
    'no-such-invitation': 'There is no such invitation.',
    'already-signed-up': 'Somebody has already signed up with this invitation. You can suspend that member.',
    'no-invitations': 'Nobody can sign up, because this site has MEMBERS=off.',
  },
  {
    'invitation-needed':
      'Зарегистрироваться здесь можно по приглашению администратора. Играть гостем можно и без него.',
    'invitation-unknown':
      'Это не приглашение на регистрацию. Проверьте, целиком ли скопирована ссылка, или попросите новую.',
    'invitation-used': 'Это приглашение уже использовано. Если вами, то войдите. Если нет, попросите новое.',
    'invitation-expired': 'Срок этого приглашения вышел. Попросите новое.',
    'invitation-withdrawn': 'Это приглашение отозвано. Попросите новое.',
    'no-such-invitation': 'Такого приглашения нет.',
    'already-signed-up':
      'По этому приглашению уже зарегистрировались. Аккаунт участника можно приостановить.',
    'no-invitations': 'Зарегистрироваться нельзя: на сайте задано MEMBERS=off.',
  },
);
