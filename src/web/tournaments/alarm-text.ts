import { DRAW_ALARMS } from '../../sdk/tournament-witness.js';
import { defineText } from '../i18n.js';

export const alarmText = defineText(DRAW_ALARMS, {
  'wrong-draw': 'Жеребьёвка не следует из обязательства, которое видело это устройство.',
  'changed-draw': 'Жеребьёвка не та, которую это устройство видело раньше.',
  'unbound-draw': 'Жеребьёвка проведена так, что сервер сможет потом её подменить.',
  'left-out': 'Сервер не включил в жеребьёвку случайное число этого устройства.',
});
