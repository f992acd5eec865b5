import type { ReactNode } from 'react';
import { useText } from '../../i18n.js';
import {
  BOARD_STYLES,
  CHECKER_COLOURS,
  HOME_SIDES,
  setPreferences,
  usePreferences,
} from '../../preferences.js';
import { NotificationsSwitch } from '../../push/notifications-switch.js';
import { Choice, Toggle } from '../../ui/fields.js';
import { useMedia } from '../../ui/use-media.js';
import { forgetLessons } from '../lessons.js';
import { settingsText } from './text.js';

const SWITCHES = [
  'showNumbers',
  'showPips',
  'autoRoll',
  'playForced',
  'autoReady',
  'warnOfBlunders',
  'sound',
] as const;

/** How the board looks, and what the table does for the player. */
export function TableSettings(): ReactNode {
  const t = useText(settingsText);
  const preferences = usePreferences();
  const hasKeyboard = useMedia('(hover: hover)');
  const canVibrate = 'vibrate' in navigator && !hasKeyboard;
  return (
    <>
      <Choice
        label={t('boardStyle')}
        options={BOARD_STYLES}
        value={preferences.boardStyle}
        labelOf={(style) => t(style)}
        onChange={(boardStyle) => setPreferences({ boardStyle })}
      />
      <Choice
        label={t('homeSide')}
        options={HOME_SIDES}
        value={preferences.homeSide}
        labelOf={(side) => t(side)}
        onChange={(homeSide) => setPreferences({ homeSide })}
      />
      <Choice
        label={t('checkerColour')}
        options={CHECKER_COLOURS}
        value={preferences.checkerColour}
        labelOf={(colour) => t(colour)}
        onChange={(checkerColour) => setPreferences({ checkerColour })}
      />
      <div>
        {[...SWITCHES, ...(canVibrate ? (['vibration'] as const) : [])].map((name) => (
          <Toggle
            key={name}
            label={t(name)}
            checked={preferences[name]}
            onChange={(checked) => setPreferences({ [name]: checked })}
          />
        ))}
        <NotificationsSwitch />
      </div>
      <button type="button" className="button compact" onClick={forgetLessons}>
        {t('teachAgain')}
      </button>
      {hasKeyboard && <p className="muted small">{t('keys')}</p>}
    </>
  );
}
