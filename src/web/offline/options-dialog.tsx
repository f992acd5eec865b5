import { type ReactNode, useState } from 'react';
import { LEVELS } from '../../engine/bot/level.js';
import { LIMITS } from '../../game/protocol/index.js';
import type { OfflineSettings } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { cubeOf, useMatchOptions } from '../lobby/match-options.js';
import { Dialog } from '../ui/dialog.js';
import { Choice, Select, Toggle } from '../ui/fields.js';
import { uiText } from '../ui/text.js';
import { VariantChoice } from '../ui/variant-choice.js';
import { offlineText } from './text.js';

const LENGTHS = Array.from({ length: LIMITS.matchLength }, (_, index) => index + 1);

interface OptionsDialogProps {
  readonly settings: OfflineSettings;
  onChoose(settings: OfflineSettings): void;
  onClose(): void;
}

/** The terms of a match that has not begun. They are remembered with those of the first screen. */
export function OptionsDialog({ settings, onChoose, onClose }: OptionsDialogProps): ReactNode {
  const t = useText(offlineText);
  const ui = useText(uiText);
  const remembered = useMatchOptions();
  const [level, setLevel] = useState(settings.level);
  const [options, setOptions] = useState({
    ...remembered,
    variant: settings.variant,
    length: settings.length,
  });
  const { variant, length } = options;
  const choose = (): void => {
    useMatchOptions.setState({ ...options, isVariantChosen: true });
    onChoose({ variant, length, cube: length > 1 && cubeOf(options), level });
    onClose();
  };
  return (
    <Dialog title={t('title')} onClose={onClose}>
      <VariantChoice value={variant} onChange={(option) => setOptions({ ...options, variant: option })} />
      <Choice label={t('level')} options={LEVELS} value={level} labelOf={t} onChange={setLevel} />
      <Select
        label={t('length')}
        options={LENGTHS}
        value={length}
        labelOf={(count) => (count === 1 ? t('single') : ui('points', { count }))}
        onChange={(count) => setOptions({ ...options, length: count })}
      />
      {length > 1 && (
        <Toggle
          label={t('cube')}
          checked={cubeOf(options)}
          onChange={(isOn) => setOptions({ ...options, cube: { ...options.cube, [variant]: isOn } })}
        />
      )}
      <button type="button" className="button primary" onClick={choose}>
        {t('done')}
      </button>
    </Dialog>
  );
}
