import { clockTerms } from '../../game/match/index.js';
import type { ClockPreset } from '../../game/protocol/index.js';
import type { LobbyText } from './text.js';

export function describeClock(t: LobbyText, preset: ClockPreset, length: number): string {
  if (preset === 'none') return t('noClockTerms');
  const { delayMs, reserveMs } = clockTerms(preset, length);
  return t('clockTerms', { delay: delayMs / 1000, minutes: reserveMs / 60_000 });
}
