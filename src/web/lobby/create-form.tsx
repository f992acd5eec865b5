import { type ReactNode, type SubmitEvent, useState } from 'react';
import useSWRImmutable from 'swr/immutable';
import { useLocation } from 'wouter';
import { createMatch, getSite } from '../../client/api.js';
import { ONLINE_SCHEMES, type OnlineScheme } from '../../dice/index.js';
import { CLOCK_PRESETS, type ClockPreset, LIMITS } from '../../protocol/index.js';
import { rulesOf, VARIANTS, type Variant } from '../../rules/index.js';
import { useText } from '../i18n.js';
import { matchPath, SERVER } from '../online/links.js';
import { takeSeat } from '../online/seats.js';
import { usePreferences } from '../preferences.js';
import { SchemeLimits } from '../schemes/scheme-limits.js';
import { schemeText } from '../schemes/text.js';
import { Choice, Toggle } from '../ui/fields.js';
import { ErrorNotice } from '../ui/notice.js';
import { uiText } from '../ui/text.js';
import { useAction } from '../ui/use-action.js';
import { NameField } from './name-field.js';
import { describeClock } from './terms.js';
import { lobbyText } from './text.js';

const LENGTHS = Array.from({ length: LIMITS.matchLength }, (_, index) => index + 1);
const AUDIENCES = ['private', 'listed'] as const;
const USUAL_SCHEME = { private: 'classic', listed: 'mixed' } as const;

export function CreateForm(): ReactNode {
  const t = useText(lobbyText);
  const ui = useText(uiText);
  const schemeName = useText(schemeText);
  const [, navigate] = useLocation();
  const { isPending, error, run } = useAction();
  const schemes = useSWRImmutable('site', () => getSite(SERVER)).data?.schemes ?? ONLINE_SCHEMES;

  const [variant, setVariant] = useState<Variant>('backgammon');
  const [length, setLength] = useState(3);
  const [clock, setClock] = useState<ClockPreset>('standard');
  const [audience, setAudience] = useState<(typeof AUDIENCES)[number]>('private');
  // These two follow the other fields until the user has a say.
  const [chosenCube, setCube] = useState<boolean>();
  const [chosenDice, setDice] = useState<OnlineScheme>();
  const cube = chosenCube ?? rulesOf(variant).cubeByDefault;
  const wantedDice = chosenDice ?? USUAL_SCHEME[audience];
  const dice = schemes.includes(wantedDice) ? wantedDice : (schemes.at(-1) ?? wantedDice);

  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    run(async () => {
      const { name } = usePreferences.getState();
      const ticket = await createMatch(SERVER, {
        name,
        variant,
        length,
        clock,
        cube,
        dice,
        listed: audience === 'listed',
      });
      await takeSeat(ticket);
      navigate(matchPath(ticket.id));
    });
  };

  return (
    <form className="card inlaid stack create-form" aria-labelledby="new-match" onSubmit={onSubmit}>
      <h2 id="new-match">{t('newMatch')}</h2>
      <div className="name-and-length">
        <NameField />
        <label className="field">
          <span className="label">{t('length')}</span>
          <select className="input" value={length} onChange={({ target }) => setLength(Number(target.value))}>
            {LENGTHS.map((count) => (
              <option key={count} value={count}>
                {ui('points', { count })}
              </option>
            ))}
          </select>
        </label>
      </div>
      <Choice label={t('variant')} options={VARIANTS} value={variant} labelOf={ui} onChange={setVariant} />
      <Choice label={t('opponent')} options={AUDIENCES} value={audience} labelOf={t} onChange={setAudience} />
      <div className="stack tight">
        <Choice label={t('dice')} options={schemes} value={dice} labelOf={schemeName} onChange={setDice} />
        <SchemeLimits scheme={dice} />
      </div>
      <details>
        <summary>
          {t('clockAndCube')}
          <span>{`${t(clock)} · ${t(cube ? 'withCube' : 'withoutCube')}`}</span>
        </summary>
        <div className="stack tight">
          <Choice label={t('clock')} options={CLOCK_PRESETS} value={clock} labelOf={t} onChange={setClock} />
          <p className="muted small">{describeClock(t, clock, length)}</p>
          <Toggle label={t('cube')} checked={cube} onChange={setCube} />
        </div>
      </details>
      <ErrorNotice error={error} />
      <button type="submit" className="button primary" disabled={isPending}>
        {t('create')}
      </button>
    </form>
  );
}
