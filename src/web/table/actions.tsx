import { Check, Dices, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { type MatchState, mayDouble, seatOnClock } from '../../match/index.js';
import type { MatchCommand } from '../../protocol/index.js';
import type { Seat } from '../../rules/index.js';
import { useText } from '../i18n.js';
import { isToAct } from './assists.js';
import { type Draft, swapDice, undo } from './draft.js';
import { type TableText, tableText } from './text.js';
import { useShortcuts } from './use-shortcuts.js';
import { namesOf } from './wording.js';

interface ActionsProps {
  readonly state: MatchState;
  readonly seat: Seat | null;
  readonly draft: Draft | undefined;
  readonly isPending: boolean;
  /** Why the last thing tried did not work. It takes the place of the prompt. */
  readonly complaint: string | undefined;
  onDraft(draft: Draft): void;
  act(command: MatchCommand): void;
}

function promptOf(t: TableText, { state, seat, draft }: ActionsProps): string {
  const { table } = state;
  if (state.stage !== 'play') return '';
  if (table.phase === 'draw') return t('drawing');
  if (!isToAct(state, seat))
    return t('waitingFor', { name: namesOf(state)[seatOnClock(state) ?? table.turn] });
  if (table.resignation || table.phase === 'doubled') return t('yourAnswer');
  if (!draft) return t('yourRoll');
  if (draft.options.length > 0) return t('yourMove');
  return t(draft.previous ? 'turnComplete' : 'noLegalMove');
}

interface ActionButtonProps {
  readonly className: string;
  readonly shortcut?: string | undefined;
  readonly onPress: (() => void) | false | undefined;
  readonly children: ReactNode;
}

/** Never `disabled`, which would throw away a keyboard's place between two turns. */
function ActionButton({ className, shortcut, onPress, children }: ActionButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={className}
      aria-keyshortcuts={shortcut}
      aria-disabled={!onPress}
      onClick={onPress || undefined}
    >
      {children}
    </button>
  );
}

/** What the game waits for, and the two buttons that play it. */
export function Actions(props: ActionsProps): ReactNode {
  const { state, seat, draft, isPending, complaint, onDraft, act } = props;
  const t = useText(tableText);
  const { table } = state;
  const isFree = !isPending && isToAct(state, seat) && !table.resignation;
  const roll = isFree && table.phase === 'roll' && (() => act({ type: 'roll' }));
  const double = isFree && seat !== null && mayDouble(table, seat) && (() => act({ type: 'double' }));
  const takeBack = isFree && draft?.previous && (() => onDraft(undo(draft)));
  const confirm =
    isFree && draft?.options.length === 0 && (() => act({ type: 'play', steps: draft.turn.steps }));
  useShortcuts({
    R: roll,
    C: confirm,
    U: takeBack,
    S: isFree && draft && (() => onDraft(swapDice(draft))),
  });

  return (
    <div className="actions">
      <p className="prompt" role="status" data-complaint={complaint !== undefined}>
        {complaint ?? promptOf(t, props)}
      </p>
      {seat &&
        (draft || !table.cube ? (
          <ActionButton key="undo" className="button" shortcut="U" onPress={takeBack}>
            <Undo2 />
            {t('undo')}
          </ActionButton>
        ) : (
          <ActionButton key="double" className="button" onPress={double}>
            {t('double')}
          </ActionButton>
        ))}
      {seat && (
        <ActionButton
          className="button primary"
          shortcut={draft ? 'C' : 'R'}
          onPress={draft ? confirm : roll}
        >
          {draft ? <Check /> : <Dices />}
          {t(draft ? 'confirm' : 'roll')}
        </ActionButton>
      )}
    </div>
  );
}
