import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { Toggle } from '../ui/fields.js';
import { Hindrance } from './call-me.js';
import { HomeScreenSteps, NEEDS_HOME_SCREEN } from './home-screen.js';
import { CAN_NOTIFY, turnOff, turnOn, usePushStatus } from './subscription.js';
import { pushText } from './text.js';

/** One switch for the calls to a closed page and to a hidden one. */
export function NotificationsSwitch(): ReactNode {
  const t = useText(pushText);
  const status = usePushStatus();
  if (NEEDS_HOME_SCREEN) return <HomeScreenSteps label={t('switch')} />;
  if (!CAN_NOTIFY) return null;
  const isOn = status !== 'off' && status !== 'refused';
  return (
    <>
      <Toggle label={t('switch')} checked={isOn} onChange={isOn ? turnOff : turnOn} />
      <Hindrance />
    </>
  );
}
