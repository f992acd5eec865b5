import { Ban } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useText } from '../i18n.js';
import { Toast } from '../ui/toast.js';
import { useAttending } from './attend.js';
import { backText } from './back-text.js';

/** A match goes on when its tournament is cancelled, so its players are told at the table. */
export default function Cancellation({ id, isRated }: { id: string; isRated: boolean }): ReactNode {
  const t = useText(backText);
  const { data } = useAttending(id, false);
  const [isRead, setIsRead] = useState(false);
  if (data?.stage !== 'cancelled' || isRead) return null;
  return (
    <Toast icon={Ban} tone="warn" onClose={() => setIsRead(true)}>
      <p>{t(isRated ? 'cancelledRated' : 'cancelled')}</p>
    </Toast>
  );
}
