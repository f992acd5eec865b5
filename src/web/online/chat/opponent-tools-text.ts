import { defineText } from '../../i18n.js';

export const reportText = defineText(
  {
    report: 'Report this match to the admins',
    reported: 'Reported',
    seen: 'The admins will see this match and its chat.',
    opponent: 'The opponent’s profile, and blocking',
    blockMeans:
      'If you block a member, you are never paired with them, and they cannot challenge you or join your matches.',
    profile: 'Profile',
  },
  {
    report: 'Пожаловаться администраторам на этот матч',
    reported: 'Жалоба отправлена',
    seen: 'Администраторы увидят этот матч и его чат.',
    opponent: 'Профиль соперника и блокировка',
    blockMeans:
      'Тот, кого вы заблокируете, не попадётся вам в соперники, не сможет вызвать вас или зайти в ваш матч.',
    profile: 'Профиль',
  },
);
