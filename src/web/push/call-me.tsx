import { Bell, BellRing } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { HomeScreenSteps, NEEDS_HOME_SCREEN } from './home-screen.js';
import { CAN_NOTIFY, turnOn, useCallsFor, usePushStatus } from './subscription.js';
import { pushText } from './text.js';
import './push.css';

interface CallMeProps {
  /** What the player is waiting for. */
  readonly when: 'friend' | 'turn' | 'opponent' | 'challenge' | 'tournament' | 'league';
  /** By which the server knows a guest here. */
  readonly token?: string | undefined;
  /** Brings a guest's place to an iPhone's installed app, which has storage of its own. */
  readonly link?: string | undefined;
}

/** Offers a notification at a moment when one would help. The browser asks for permission only after a tap. */
export function CallMe({ when, token, link }: CallMeProps): ReactNode {
  const t = useText(pushText);
  const status = usePushStatus();
  useCallsFor(token);
  if (NEEDS_HOME_SCREEN) return <HomeScreenSteps label={t(`ask-${when}`)} link={link} />;
  if (!CAN_NOTIFY) return null;
  if (status === 'on')
    return (
      <p className="call-me muted small" role="status">
        <BellRing />
        {t(`on-${when}`)}
      </p>
    );
  return (
    <>
      <button
        type="button"
        className="call-me button compact"
        disabled={status === 'pending'}
        onClick={turnOn}
      >
        <Bell />
        {t(`ask-${when}`)}
      </button>
      <Hindrance />
    </>
  );
}

export function Hindrance(): ReactNode {
  const t = useText(pushText);
  const status = usePushStatus();
  if (status !== 'refused' && status !== 'failed') return null;
  return (
    <p className="muted small" role="status">
      {t(status)}
    </p>
  );
}
