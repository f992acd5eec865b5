import type { ReactNode } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { MAX_SEED_TEXT } from '../../game/dice/events.js';
import { defineText, useText } from '../i18n.js';
import { TextField } from '../ui/fields.js';
import { lenientStorage } from '../ui/lenient-storage.js';

const seedText = defineText(
  {
    label: 'My words for the dice against the computer',
    hint: 'These words change the rolls of each new game. But the app knows them in advance. To be sure that it has not picked the rolls, add something just before a game.',
  },
  {
    label: 'Мои слова для бросков в игре с компьютером',
    hint: 'От этих слов зависят броски каждой новой партии. Но приложение знает их заранее. Чтобы оно точно не могло подобрать броски, допишите что-нибудь перед самой партией.',
  },
);

/** The text that each game's field starts with. */
export const useSeedText = create<{ readonly text: string }>()(
  persist(() => ({ text: '' }), { name: 'fairgammon-seed-text', version: 1, storage: lenientStorage() }),
);

interface TypedText {
  readonly text: string;
  /** The fingerprint that was shown when it was last changed. To any later seed, it was known beforehand. */
  readonly after: string;
}

/** What the player has typed for the coming game. It outlasts a change of the options, and a reload, until the draw. */
export const useTypedText = create<{ readonly typed: TypedText | null }>()(
  persist((): { typed: TypedText | null } => ({ typed: null }), {
    name: 'fairgammon-typed-seed-text',
    version: 1,
    storage: lenientStorage(),
  }),
);

/** The text counts exactly as typed, so the keyboard may not improve it. */
export function SeedTextField(field: {
  label: string;
  value: string;
  onChange(text: string): void;
}): ReactNode {
  return (
    <TextField
      {...field}
      maxLength={MAX_SEED_TEXT}
      autoComplete="off"
      autoCapitalize="off"
      autoCorrect="off"
      spellCheck={false}
    />
  );
}

export function SeedTextSetting(): ReactNode {
  const t = useText(seedText);
  const { text } = useSeedText();
  return (
    <div className="stack tight">
      <SeedTextField
        label={t('label')}
        value={text}
        onChange={(typed) => useSeedText.setState({ text: typed })}
      />
      <p className="small muted">{t('hint')}</p>
    </div>
  );
}
