import { lazy, type ReactNode, useState } from 'react';
import type { SiteNotice as Told } from '../../api/notice.js';
import { useNews } from '../news/use-live.js';
import { getJson } from '../ui/get-json.js';
import { OptionalPart } from '../ui/optional-part.js';

const NoticeBar = lazy(() => import('./notice-bar.js'));

/** It is read only when the server has news, so a page with no network asks for nothing. */
export function SiteNotice(): ReactNode {
  const [told, setTold] = useState<Told>();
  useNews(['notice'], () => getJson<Told>('/notice').then(setTold, () => {}));
  return (
    (told?.notice || told?.drainingSince) && (
      <OptionalPart>
        <NoticeBar {...told} />
      </OptionalPart>
    )
  );
}
