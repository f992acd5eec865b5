import { browserSupportsWebAuthn, startAuthentication, startRegistration } from '@simplewebauthn/browser';
import type { Me } from '../../api/accounts.js';
import { sendJson } from '../ui/get-json.js';

/** A passkey is bound to a site's name, so a bare address has none. */
export const HAS_PASSKEYS = browserSupportsWebAuthn() && !/^[\d.]+$|^\[/.test(location.hostname);

export async function addPasskey(password: string, label: string): Promise<void> {
  const response = await startRegistration({
    optionsJSON: await sendJson('POST /me/passkeys/options', { password }),
  });
  await sendJson('POST /me/passkeys', { response, label });
}

export async function signInWithPasskey(): Promise<Me> {
  const response = await startAuthentication({
    optionsJSON: await sendJson('POST /session/passkey/options'),
  });
  return (await sendJson<{ me: Me }>('POST /session/passkey', { response })).me;
}
