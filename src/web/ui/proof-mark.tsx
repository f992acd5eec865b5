import { Shield, ShieldAlert, ShieldCheck, ShieldEllipsis, ShieldHalf, ShieldX } from 'lucide-react';
import type { ReactNode } from 'react';
import { DialogButton } from './dialog.js';

const CLASSES = 'button compact proof-mark';
const LOOKS = {
  pending: { icon: ShieldEllipsis, tone: 'info' },
  sealed: { icon: Shield, tone: 'good' },
  attention: { icon: ShieldAlert, tone: 'warn' },
  proved: { icon: ShieldCheck, tone: 'good' },
  consistent: { icon: ShieldHalf, tone: 'info' },
  failed: { icon: ShieldX, tone: 'bad' },
} as const;
export type ProofState = keyof typeof LOOKS;

interface ProofMarkProps {
  readonly state: ProofState;
  /** The state in a word or two. */
  readonly label: string;
  /** Heads the details, which are the children. */
  readonly title: string;
  readonly children: ReactNode;
}

/** How the proof of the dice stands, small enough to ignore. It opens the details. */
export function ProofMark({ state, ...dialog }: ProofMarkProps): ReactNode {
  const { icon, tone } = LOOKS[state];
  return <DialogButton icon={icon} className={CLASSES} data-tone={tone} {...dialog} />;
}

/** The same mark, where the details are on the page already. */
export function ProofLink({
  state,
  label,
  href,
}: Pick<ProofMarkProps, 'state' | 'label'> & { href: string }): ReactNode {
  const { icon: Icon, tone } = LOOKS[state];
  return (
    <a href={href} className={CLASSES} data-tone={tone}>
      <Icon />
      {label}
    </a>
  );
}
