import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { type ReactNode, useState } from 'react';
import { makeThrow, seededKey, seededRoll, throwFromByte } from '../../game/dice/index.js';
import { useText } from '../i18n.js';
import { SeedTextField } from '../offline/seed-text.js';
import { CopyButton } from '../ui/copy-button.js';
import { TextField } from '../ui/fields.js';
import { Notice } from '../ui/notice.js';
import { commandsFor } from './commands.js';
import type { OwnGames } from './own-games.js';
import { questionText } from './question-text.js';

const EXAMPLE = { seed: bytesToHex(sha256(utf8ToBytes('An example'))), text: '' };
/** More than most games have. */
const ROLLS_OF_UNKNOWN_GAME = 120;

function Step({ command, children }: { command: string; children: ReactNode }): ReactNode {
  return (
    <li className="stack tight">
      <p>{children}</p>
      <div className="command">
        <pre className="code-block">{command}</pre>
        <CopyButton text={command} className="button compact" />
      </div>
    </li>
  );
}

function Steps({ seed, text, rolls }: { seed: string; text: string; rolls: number }): ReactNode {
  const t = useText(questionText);
  const commands = commandsFor(seed, text, rolls);
  const key = seededKey(hexToBytes(seed), text);
  const mac = hmac(sha256, key, utf8ToBytes('roll:1:0'));
  const [byte = 0] = mac;
  return (
    <ol className="stack commands">
      <Step command={commands.fingerprint}>{t('stepFingerprint')}</Step>
      <Step command={commands.key}>{t(text === '' ? 'stepKey' : 'stepKeyWithText')}</Step>
      <Step command={commands.firstRoll}>
        {t('stepFirstRoll')}{' '}
        {t('firstRollHere', {
          hex: bytesToHex(mac).slice(0, 2),
          byte,
          retried: String(!throwFromByte(byte)),
          dice: makeThrow(seededRoll(key, 1)),
        })}
      </Step>
      <Step command={commands.allRolls}>{t('stepAllRolls')}</Step>
    </ol>
  );
}

/** OpenSSL commands for the player's latest finished game, or for any seed and text that they enter. */
export function OwnTools({ finished }: Pick<OwnGames, 'finished'>): ReactNode {
  const t = useText(questionText);
  const [entered, setEntered] = useState<typeof EXAMPLE>();
  const { seed, text } = entered ?? finished ?? EXAMPLE;
  const digits = seed.replace(/\s/g, '').toLowerCase();
  const rolls = digits === finished?.seed ? finished.rolls.length : ROLLS_OF_UNKNOWN_GAME;
  return (
    <>
      <p>
        {t('toolsIntro')} {t(finished ? 'toolsOwnGame' : 'toolsExample')}
      </p>
      <div className="seed-fields">
        <TextField
          label={t('seed')}
          value={seed}
          autoComplete="off"
          spellCheck={false}
          onChange={(typed) => setEntered({ seed: typed, text })}
        />
        <SeedTextField
          label={t('text')}
          value={text}
          onChange={(typed) => setEntered({ seed, text: typed })}
        />
      </div>
      {/^[0-9a-f]{64}$/.test(digits) ? (
        <Steps seed={digits} text={text} rolls={rolls} />
      ) : (
        <Notice tone="bad">{t('badSeed')}</Notice>
      )}
    </>
  );
}
