// The tasks of the thread that speaks WebAuthn. Its library takes 100 ms to load and some memory to keep, so it is
// loaded where no move waits for it, and goes when the thread ends. Piscina calls the tasks by name.
import {
  type AuthenticationResponseJSON,
  type RegistrationResponseJSON,
  verifyAuthenticationResponse,
  verifyRegistrationResponse,
  type WebAuthnCredential,
} from '@simplewebauthn/server';
import { decodeAttestationObject, decodeClientDataJSON } from '@simplewebauthn/server/helpers';

export { generateAuthenticationOptions, generateRegistrationOptions } from '@simplewebauthn/server';

/** No attestation is asked for. To check the other formats, the library would fetch addresses from their certificates. */
const FORMATS = ['none', 'packed'];

interface Answer<Response> {
  readonly response: Response;
  readonly expectedOrigin: string;
  readonly expectedRPID: string;
}

/** The caller must find out whether the challenge is one of its own. */
export type Checked<Facts> =
  { readonly facts: Facts; readonly challenge: string } | { readonly fault: string };

/** Whatever goes wrong in reading an answer is the answer's fault. `verify` gives nothing for a wrong signature. */
async function check<Facts>(
  response: RegistrationResponseJSON | AuthenticationResponseJSON,
  verify: (expected: {
    expectedChallenge: string;
    requireUserVerification: false;
  }) => Promise<Facts | undefined>,
): Promise<Checked<Facts>> {
  try {
    const { challenge } = decodeClientDataJSON(response.response.clientDataJSON);
    const facts = await verify({ expectedChallenge: challenge, requireUserVerification: false });
    return facts ? { facts, challenge: String(challenge) } : { fault: 'Its signature is wrong.' };
  } catch (error) {
    return { fault: (error as Error).message };
  }
}

export function checkRegistration(
  answer: Answer<RegistrationResponseJSON>,
): Promise<Checked<WebAuthnCredential>> {
  return check(answer.response, async (expected) => {
    const attestation = Buffer.from(answer.response.response.attestationObject, 'base64url');
    if (!FORMATS.includes(decodeAttestationObject(attestation).get('fmt')))
      throw new Error('It came with an attestation that was not asked for.');
    return (await verifyRegistrationResponse({ ...answer, ...expected })).registrationInfo?.credential;
  });
}

export function checkAuthentication(
  answer: Answer<AuthenticationResponseJSON> & { readonly credential: WebAuthnCredential },
): Promise<Checked<{ counter: number }>> {
  return check(answer.response, async (expected) => {
    const { verified, authenticationInfo } = await verifyAuthenticationResponse({ ...answer, ...expected });
    return verified ? { counter: authenticationInfo.newCounter } : undefined;
  });
}
