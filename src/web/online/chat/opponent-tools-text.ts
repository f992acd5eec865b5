import { defineText } from '../../i18n.js';

export const reportText = defineText(
  {
    report: 'Report this match to the admins',
    reported: 'Reported',
    seen: 'The admins will see this match and its chat.',
    opponent: 'The opponent’s profile, and blocking',
    blockMeans:
      'A blocked member is never paired with you, and can neither challenge you nor join your matches.',
    profile: 'Profile',
  },
  {
    report: 'Пожаловаться администраторам на этот матч',
    reported: 'Жалоба отправлена',
    seen: 'Администраторы увидят этот матч и его чат.',
    opponent: 'Профиль соперника и блокировка',
    blockMeans:
      'Заблокированный участник не попадётся вам при подборе, не сможет вызвать вас и сесть за ваш стол.',
    profile: 'Профиль',
  },
);
