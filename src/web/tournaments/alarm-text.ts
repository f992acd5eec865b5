import { DRAW_ALARMS } from '../../sdk/tournament-witness.js';
import { defineText } from '../i18n.js';

export const alarmText = defineText(DRAW_ALARMS, {
  'wrong-draw': 'Жеребьёвка вышла не такой, какой должна быть по числам, запечатанным заранее.',
  'changed-draw': 'Раньше это устройство видело другую жеребьёвку.',
  'unbound-draw': 'Жеребьёвка проведена так, что сервер сможет потом её подменить.',
  'changed-seeds': 'В жеребьёвке не тот посев, который это устройство видело заранее.',
  'left-out': 'Сервер не учёл в жеребьёвке случайное число с этого устройства.',
});
