import './verify.css';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { Deeper, FairDice } from '../explain/fair-dice.js';
import { OwnMatches } from '../explain/own-matches.js';
import { useText } from '../i18n.js';
import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { setPreferences, usePreferences } from '../preferences.js';
import { strayWordIn } from '../report/pins.js';
import { ReportDetails } from '../report/report-details.js';
import { Verdict, VerifyError } from '../report/verdict.js';
import { Checking } from '../report/verify-aside.js';
import { TournamentVerdict } from '../tournaments/verdict.js';
import { TextField } from '../ui/fields.js';
import { IconButton } from '../ui/icon-button.js';
import { Notice } from '../ui/notice.js';
import { DropZone } from './drop-zone.js';
import { verifyText } from './text.js';
import { useTournamentDownload } from './use-tournament-download.js';
import { useVerification } from './use-verification.js';

const VERBATIM = { autoComplete: 'off', autoCapitalize: 'off', spellCheck: false } as const;
const NOTHING = { files: [], password: '', pins: '' };

function identityOf({ name, size, lastModified }: File): string {
  return `${name} ${size} ${lastModified}`;
}

/** Pins hold for every verdict on this device, so only keys are ever stored. */
function PinsField(): ReactNode {
  const t = useText(verifyText);
  const pins = usePreferences(({ pinnedKeys }) => pinnedKeys);
  const [refused, setRefused] = useState<string>();
  const [isTouched, setIsTouched] = useState(false);
  const word = strayWordIn(refused ?? pins);
  const change = (typed: string): void => {
    const isKeys = strayWordIn(typed) === undefined;
    setIsTouched(true);
    setRefused(isKeys ? undefined : typed);
    if (isKeys) setPreferences({ pinnedKeys: typed });
  };
  // Keys that are in force are never out of sight.
  return (
    <Deeper title={t('keys')} open={pins !== '' || isTouched}>
      <TextField
        label={t('pins')}
        {...VERBATIM}
        aria-invalid={word !== undefined}
        value={refused ?? pins}
        onChange={change}
      />
      {word && <Notice tone="bad">{t('strayPin', { word: word.slice(0, 70) })}</Notice>}
    </Deeper>
  );
}

export default function VerifyPage(): ReactNode {
  const t = useText(verifyText);
  const [files, setFiles] = useState<readonly File[]>([]);
  // A link to this page may bring a journal with it.
  const [text, setText] = useState(String(history.state?.text ?? ''));
  const [password, setPassword] = useState('');
  const pins = usePreferences(({ pinnedKeys }) => pinnedKeys);
  const submission = useMemo(
    () => ({ files: text.trim() ? [...files, new File([text], t('pastedText'))] : files, password, pins }),
    [files, text, password, pins, t],
  );
  const tournament = useTournamentDownload(files);
  const isOwn = tournament !== undefined && !tournament.download && !tournament.error;
  const verification = useVerification(isOwn ? submission : NOTHING);
  const report = verification?.report;

  // On a phone the answer begins below the form. The page goes there after a file or a paste, but not at each key.
  const form = useRef<HTMLDivElement>(null);
  const wantsAnswer = useRef(text !== '');
  const answer = verification ?? tournament?.download ?? tournament?.error;
  useEffect(() => {
    if (!answer || !wantsAnswer.current) return;
    wantsAnswer.current = false;
    const top = form.current?.getBoundingClientRect().bottom ?? 0;
    if (top > innerHeight / 2) scrollBy({ top: top - innerHeight / 4 });
  }, [answer]);
  const edit = (before: string, set: (value: string) => void) => (value: string) => {
    wantsAnswer.current = Math.abs(value.length - before.length) > 1;
    set(value);
  };
  const add = (more: File[]): void => {
    wantsAnswer.current = true;
    setFiles([...new Map([...files, ...more].map((file) => [identityOf(file), file])).values()]);
  };

  return (
    <FairDice>
      {!IS_SINGLE_FILE && <OwnMatches />}
      <div className="stack tight">
        <h2>{t('title')}</h2>
        <p className="muted">{t('lead')}</p>
      </div>
      <div ref={form} className="card verify-inputs">
        <div className="stack tight">
          <DropZone onFiles={add} />
          <ul className="file-list">
            {files.map((file) => {
              const kind = report?.files.find(({ name }) => name === file.name)?.kind;
              return (
                <li key={identityOf(file)}>
                  <span>{file.name}</span>
                  {kind && <span className="badge">{t(`kind-${kind}`)}</span>}
                  <IconButton
                    icon={X}
                    label={t('remove', { name: file.name })}
                    onClick={() => setFiles(files.filter((other) => other !== file))}
                  />
                </li>
              );
            })}
          </ul>
        </div>
        <div className="stack tight">
          <label className="field">
            <span className="label">{t('paste')}</span>
            <textarea
              className="input"
              rows={3}
              {...VERBATIM}
              value={text}
              onChange={({ target }) => edit(text, setText)(target.value)}
            />
          </label>
          <TextField
            label={t('password')}
            {...VERBATIM}
            value={password}
            onChange={edit(password, setPassword)}
          />
          <PinsField />
        </div>
      </div>
      {!IS_SINGLE_FILE && tournament?.download && (
        <TournamentVerdict key={pins} file={tournament.download} files={files} pins={pins} />
      )}
      {tournament?.error !== undefined && <VerifyError error={tournament.error} />}
      {isOwn && submission.files.length > 0 && !verification && <Checking label={t('checking')} />}
      {verification && !report && <VerifyError error={verification.error} />}
      {report && (
        <>
          <section className="card inlaid stack">
            <h2>{report.match ? t('verdictOn', { number: String(report.match.number) }) : t('verdict')}</h2>
            <Verdict report={report} />
          </section>
          <ReportDetails report={report} />
        </>
      )}
    </FairDice>
  );
}
