import { getMatchFile, type MatchClient } from '../../src/entry/client.js';
import { type InputFile, verify } from '../../src/verify/index.js';

/** All the files of a finished match, named as `fairgammon demo --out` names them. */
export async function filesOf(server: string, white: MatchClient, black: MatchClient): Promise<InputFile[]> {
  const { id, variant } = white.view.state.terms;
  const texts = {
    'match.log': await getMatchFile(server, id, 'log'),
    'match.json': await getMatchFile(server, id, 'record'),
    'password.txt': await getMatchFile(server, id, 'password'),
    'receipt-white.json': JSON.stringify(white.receipt()),
    'receipt-black.json': JSON.stringify(black.receipt()),
    ...(variant === 'backgammon' && { 'match.mat': await getMatchFile(server, id, 'mat') }),
  };
  return [
    ...white.view.archives.flatMap((game) => white.archive(game) ?? []),
    ...Object.entries(texts).map(([name, text]) => ({ name, bytes: Buffer.from(text) })),
  ];
}

export async function reportOn(server: string, { white, black }: { white: MatchClient; black: MatchClient }) {
  return verify({ files: await filesOf(server, white, black) });
}
