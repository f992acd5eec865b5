import escapeHtml from 'escape-html';
import type { MatchSummary } from '../../game/protocol/index.js';
import { defineText, type Language, type Phrase, translate } from '../../platform/translate.js';

/** What a messenger or a search engine shows for a link. */
export interface Preview {
  readonly title: string;
  readonly description: string;
}

const previewText = defineText(
  {
    about: 'Backgammon and long nardy, with dice that anyone can check.',
    invites: '{host} invites you to play',
    bot: '{name} (bot)',
    terms:
      '{variant, select, backgammon {Backgammon} other {Long nardy}} to {length, plural, one {# point} other {# points}}, ' +
      '{cube, select, true {with the cube} other {no cube}}, {clock, select, none {no} other {{clock}}} clock, {dice} dice.',
  },
  {
    about: 'Короткие и длинные нарды, где каждый бросок можно проверить.',
    invites: '{host} приглашает вас сыграть',
    bot: '{name} (бот)',
    terms:
      '{variant, select, backgammon {Короткие} other {Длинные}} нарды до {length, plural, one {# очка} other {# очков}}, ' +
      '{cube, select, true {с кубом} other {без куба}}, ' +
      '{clock, select, fast {быстрые часы} standard {обычные часы} relaxed {спокойные часы} other {без часов}}, ' +
      '{dice, select, sealed {запечатанные} classic {классические} mixed {смешанные} other {живые}} броски.',
  },
);

export function previewOfSite(siteName: string, language: Language): Preview {
  return { title: siteName, description: translate(previewText, { code: 'about' }, language) };
}

/** Made from the public summary alone, so it cannot hold a secret. */
export function previewOfMatch(match: MatchSummary, language: Language): Preview {
  const t = (code: string, values: Phrase['values']): string =>
    translate(previewText, { code, values }, language);
  const { white, black, state, variant, length, cube, clock, dice } = match;
  const names = [white, black].flatMap((player) =>
    player?.bot ? t('bot', { name: player.name }) : (player?.name ?? []),
  );
  return {
    title: state === 'waiting' ? t('invites', { host: names.join() }) : names.join(' – '),
    description: t('terms', { variant, length, cube: String(cube), clock, dice }),
  };
}

/** Open Graph tags. There is no `og:url`, because a mangled link has its secret in the path. */
export function previewTags({ title, description }: Preview, siteName: string, origin: string): string {
  const properties = {
    type: 'website',
    site_name: siteName,
    title,
    description,
    image: `${origin}/icons/512.png`,
  };
  return [
    `<meta name="description" content="${escapeHtml(description)}" />`,
    ...Object.entries(properties).map(
      ([name, value]) => `<meta property="og:${name}" content="${escapeHtml(value)}" />`,
    ),
  ].join('');
}
