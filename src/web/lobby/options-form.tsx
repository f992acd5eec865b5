import type { ReactNode } from 'react';
import { shownSchemes } from '../../game/dice/scheme.js';
import { CLOCK_PRESETS, CLOCKS, LIMITS } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { SchemeLimits } from '../schemes/scheme-limits.js';
import { schemeText } from '../schemes/text.js';
import { Choice, Select, Toggle } from '../ui/fields.js';
import { useSite } from '../ui/site.js';
import { uiText } from '../ui/text.js';
import { clockOf, cubeOf, diceFor, useMatchOptions } from './match-options.js';
import { NameField } from './name-field.js';
import { describeClock } from './terms.js';
import { lobbyText } from './text.js';

const LENGTHS = Array.from({ length: LIMITS.matchLength }, (_, index) => index + 1);

export default function OptionsForm(): ReactNode {
  const t = useText(lobbyText);
  const ui = useText(uiText);
  const schemeName = useText(schemeText);
  const { schemes } = useSite();
  const options = useMatchOptions();
  const [{ variant, length }, clock] = [options, clockOf(options)];
  const [shown, dice] = [shownSchemes(schemes), diceFor(options, schemes)];
  const set = useMatchOptions.setState;
  return (
    <div className="stack">
      <div className="name-and-length">
        <NameField />
        <Select
          label={t('length')}
          options={LENGTHS}
          value={length}
          labelOf={(count) => ui('points', { count })}
          onChange={(length) => set({ length })}
        />
      </div>
      <div className="stack tight">
        <Choice
          label={t('clock')}
          options={options.listed ? CLOCK_PRESETS : CLOCKS}
          value={clock}
          labelOf={t}
          onChange={(clock) => set({ clock })}
        />
        <p className="muted small">{describeClock(t, clock, length)}</p>
      </div>
      <div>
        <Toggle
          label={t('cube')}
          checked={cubeOf(options)}
          onChange={(isOn) => set({ cube: { ...options.cube, [variant]: isOn } })}
        />
        <Toggle
          label={t('privateChat')}
          checked={options.privateChat}
          onChange={(privateChat) => set({ privateChat })}
        />
        <Toggle label={t('listed')} checked={options.listed} onChange={(listed) => set({ listed })} />
      </div>
      <div className="stack tight">
        {shown.length > 1 && !options.listed && (
          <Choice
            label={t('friend-dice')}
            options={shown}
            value={dice}
            labelOf={schemeName}
            onChange={(scheme) => set({ wantsClassic: scheme === 'classic' })}
          />
        )}
        <SchemeLimits scheme={dice} />
      </div>
    </div>
  );
}
