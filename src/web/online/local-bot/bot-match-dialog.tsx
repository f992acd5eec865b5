import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { Variant } from '../../../game/rules/index.js';
import { createMatch, joinMatch } from '../../../sdk/api.js';
import { useText } from '../../i18n.js';
import { useMatchOptions } from '../../lobby/match-options.js';
import { usePreferences } from '../../preferences.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { VariantChoice } from '../../ui/variant-choice.js';
import { matchPath, SERVER } from '../links.js';
import { takeSeat } from '../seats.js';
import { useBotSeats } from './bot-seats.js';
import { botText } from './text.js';

/** Takes both seats of a new private match, and gives its id. */
async function openMatchWithBot(variant: Variant, name: string, botName: string): Promise<string> {
  const ticket = await createMatch(SERVER, { name, variant, length: 1, cube: false, clock: 'relaxed' });
  const bot = await joinMatch(SERVER, ticket.id, { name: botName, invite: ticket.invite, bot: true });
  useBotSeats.setState({ [ticket.token]: bot.token });
  await takeSeat({ ...ticket, invite: undefined });
  return ticket.id;
}

export default function BotMatchDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText(botText);
  const [, navigate] = useLocation();
  const [variant, setVariant] = useState(useMatchOptions.getState().variant);
  const name = usePreferences((preferences) => preferences.name.trim()) || t('player');
  const start = async (): Promise<void> =>
    navigate(matchPath(await openMatchWithBot(variant, name, t('computer'))));
  return (
    <Dialog title={t('tryHonesty')} onClose={onClose}>
      <Form action={t('start')} onSubmit={start}>
        <p>{t('about')}</p>
        <VariantChoice value={variant} onChange={setVariant} />
      </Form>
    </Dialog>
  );
}
