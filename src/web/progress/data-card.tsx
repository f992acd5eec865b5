import { Download, Upload } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Link } from 'wouter';
import { progressFileOf } from '../../api/progress.js';
import { useText } from '../i18n.js';
import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { saveFile } from '../ui/save-file.js';
import { useSite } from '../ui/site.js';
import { useAction } from '../ui/use-action.js';
import { addImported, removeMatches } from './entries.js';
import { readProgressFile } from './file.js';
import type { KeptMatch } from './history.js';
import { GUEST, useOwner } from './owner.js';
import { handOver, rowsOf } from './store.js';
import { useSync } from './sync.js';
import { progressText } from './text.js';
import { useStored } from './use-store.js';

function MembersData(): ReactNode {
  const [t, owner, sync] = [useText(progressText), useOwner(), useSync()];
  const { value: count = 0 } = useStored('guest', 'entries', async () => {
    return (await rowsOf(GUEST)).filter(({ entry }) => entry.kept).length;
  });
  return (
    <>
      <p>{t('memberData')}</p>
      {sync.error !== undefined && <Notice tone="warn">{t('notSynced')}</Notice>}
      {sync.noRoomFor > 0 && <Notice tone="warn">{t('noRoom', { count: sync.noRoomFor })}</Notice>}
      {count > 0 && (
        <div className="row">
          {t('guestsMatches', { count })}
          <ConfirmButton
            className="button compact"
            label={t('adopt')}
            warning={t('adoptWarning')}
            onConfirm={() => handOver(owner, [])}
          />
        </div>
      )}
    </>
  );
}

/** `history` is of both games. */
export function DataCard({ history }: { history: readonly KeptMatch[] }): ReactNode {
  const [t, owner] = [useText(progressText), useOwner()];
  const hasMembers = useSite(({ members }) => members) && !IS_SINGLE_FILE;
  const { isPending, error, run } = useAction();
  const [report, setReport] = useState<{ share: number } | { count: number; changed: number }>();
  const picker = useRef<HTMLInputElement>(null);
  const act = (task: () => Promise<unknown>): void => {
    setReport(undefined);
    run(task);
  };
  const save = async (): Promise<void> => {
    const file = progressFileOf((await rowsOf(owner)).map(({ entry }) => entry));
    saveFile('fairgammon-progress.json', JSON.stringify(file));
  };
  const load = async (file: File): Promise<void> => {
    const entries = await readProgressFile(file, (share) => setReport({ share }));
    setReport({ count: entries.length, changed: await addImported(owner, entries) });
  };
  return (
    <section className="card stack">
      <h2>{t('data')}</h2>
      {owner === GUEST ? (
        <p>
          {t('guestData')} {hasMembers && <Link href="/account">{t('signUp')}</Link>}
        </p>
      ) : (
        <MembersData />
      )}
      <div className="row">
        <button type="button" className="button" disabled={history.length === 0} onClick={() => act(save)}>
          <Download />
          {t('export')}
        </button>
        <button type="button" className="button" disabled={isPending} onClick={() => picker.current?.click()}>
          <Upload />
          {t('import')}
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            if (file) act(() => load(file));
            target.value = '';
          }}
        />
        {history.length > 0 && (
          <ConfirmButton
            label={t('removeAll')}
            warning={t('removeAllWarning')}
            onConfirm={() =>
              act(() =>
                removeMatches(
                  owner,
                  history.map(({ id }) => id),
                ),
              )
            }
          />
        )}
      </div>
      {report && 'share' in report && isPending && <Loading>{t('importing', report)}</Loading>}
      {report && 'count' in report && <Notice tone="good">{t('imported', report)}</Notice>}
      <ErrorNotice error={error} />
    </section>
  );
}
