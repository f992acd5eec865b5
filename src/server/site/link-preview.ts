import escapeHtml from 'escape-html';
import type { MatchSummary } from '../../game/protocol/index.js';

/** What a messenger or a search engine shows for a link. */
export interface Preview {
  readonly title: string;
  readonly description: string;
}

const WORDS = {
  en: {
    about: 'Backgammon and long nardy, with dice that anyone can check.',
    invites: (host: string) => `${host} invites you to play`,
    bot: 'bot',
    variants: { backgammon: 'Backgammon', 'long-nardy': 'Long nardy' },
    length: (points: number) => `to ${points} ${points === 1 ? 'point' : 'points'}`,
    cube: (hasCube: boolean) => (hasCube ? 'with the cube' : 'no cube'),
    clocks: { fast: 'fast clock', standard: 'standard clock', relaxed: 'relaxed clock' },
    dice: { sealed: 'sealed dice', classic: 'classic dice', mixed: 'mixed dice', live: 'live dice' },
  },
  ru: {
    about: 'Короткие и длинные нарды, где каждый бросок можно проверить.',
    invites: (host: string) => `${host} приглашает вас сыграть`,
    bot: 'бот',
    variants: { backgammon: 'Короткие нарды', 'long-nardy': 'Длинные нарды' },
    length: (points: number) => `до ${points} ${points === 1 || points === 21 ? 'очка' : 'очков'}`,
    cube: (hasCube: boolean) => (hasCube ? 'с кубом' : 'без куба'),
    clocks: { fast: 'быстрые часы', standard: 'обычные часы', relaxed: 'спокойные часы' },
    dice: {
      sealed: 'запечатанные броски',
      classic: 'классические броски',
      mixed: 'смешанные броски',
      live: 'живые броски',
    },
  },
};
export type PreviewLanguage = keyof typeof WORDS;

export function previewOfSite(siteName: string, language: PreviewLanguage): Preview {
  return { title: siteName, description: WORDS[language].about };
}

/** Made from the public summary alone, so it cannot hold a secret. */
export function previewOfMatch(match: MatchSummary, language: PreviewLanguage): Preview {
  const words = WORDS[language];
  const { white, black, state, variant, length, cube, clock, dice } = match;
  const names = [white, black].flatMap((player) =>
    player ? [player.bot ? `${player.name} (${words.bot})` : player.name] : [],
  );
  const game = `${words.variants[variant]} ${words.length(length)}`;
  return {
    title: state === 'waiting' ? words.invites(names.join()) : names.join(' – '),
    description: `${[game, words.cube(cube), words.clocks[clock], words.dice[dice]].join(', ')}.`,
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

/** A messenger's robot seldom says which language it wants, so an invitation carries its sender's. */
