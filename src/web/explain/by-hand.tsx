import type { ReactNode } from 'react';
import { SEQUENCE_LENGTH, startPlaces, throwsOf } from '../../game/dice/index.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { StripLegend, ThrowStrip } from '../report/throw-strip.js';
import { uiText } from '../ui/text.js';
import { EXAMPLE } from './example.js';
import { explainText } from './text.js';

function ExampleStrip({ seat }: { seat: Seat }): ReactNode {
  const ui = useText(uiText);
  const start = startPlaces(EXAMPLE.offsets)[seat];
  const cells = throwsOf(EXAMPLE.sequences[seat]).map((dice, index) => ({
    place: index + 1,
    dice,
    use: EXAMPLE.uses[index + 1 - start],
    isStart: index + 1 === start,
  }));
  return <ThrowStrip title={ui(seat)} cells={cells} rest={SEQUENCE_LENGTH - cells.length} />;
}

function Step({
  name,
  children,
}: {
  name: 'keep' | 'open' | 'start' | 'draw' | 'follow';
  children?: ReactNode;
}): ReactNode {
  const t = useText(explainText);
  return (
    <li>
      <div className="stack tight">
        <h3>{t(name)}</h3>
        <p>{t(`${name}How`)}</p>
        {children}
      </div>
    </li>
  );
}

/** A worked example of the check that needs only 7-Zip and a pencil. */
export function ByHand(): ReactNode {
  const t = useText(explainText);
  return (
    <>
      <ol className="hand-steps">
        <Step name="keep">
          <pre className="code-block">sha256sum nardgammon_game_1042_dices.zip</pre>
        </Step>
        <Step name="open">
          <pre className="code-block">
            {'7z x nardgammon_game_1042_dices.zip\n7z x white.zip\n7z x black.zip'}
          </pre>
        </Step>
        <Step name="start">
          {SEATS.map((seat) => (
            <ExampleStrip key={seat} seat={seat} />
          ))}
          <StripLegend hasStart />
        </Step>
        <Step name="draw" />
        <Step name="follow">
          <pre className="code-block">{EXAMPLE.log.join('\n')}</pre>
        </Step>
      </ol>
      <h3>{t('otherSchemes')}</h3>
      <p>{t('classicByHand')}</p>
      <p>{t('mixedByHand')}</p>
      <p>{t('liveByHand')}</p>
    </>
  );
}
