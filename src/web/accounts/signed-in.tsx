import { type ReactNode, useState } from 'react';
import { OnlyIfSecure } from '../ui/only-if-secure.js';
import { RecoveryCodes } from './recovery-codes.js';
import { useMe } from './session.js';
import { SignIn } from './sign-in.js';

/** Shows its children to a member. A guest first signs up or in, without leaving the page. */
export function SignedIn({ why, children }: { why: string; children: ReactNode }): ReactNode {
  const me = useMe();
  const [codes, setCodes] = useState<string[]>();
  if (codes) return <RecoveryCodes codes={codes} onSaved={() => setCodes(undefined)} />;
  return <OnlyIfSecure>{me ? children : <SignIn why={why} onCodes={setCodes} />}</OnlyIfSecure>;
}
