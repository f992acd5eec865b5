// `tsx scripts/make-accounts-fixture.ts CHECKOUT FOLDER` has a built checkout of 0.3.0 store members with their
// sessions, passkeys and measures, and saves its tables beside what their browsers hold.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { assertion, attestation, newPasskey } from '../test/integration/accounts/authenticator.js';
import { admin, PASSWORD, SETTINGS, signUp, Visitor } from '../test/integration/accounts/support.js';

const [checkout, folder] = process.argv.slice(2);
const released = (path) => import(resolve(checkout, 'dist', path));
const { makeKeyText } = await released('server/keys/key-file.js');
const { startThrowawayServer } = await released('cli/throwaway.js');
const { writeBackup } = await released('store/backup/backup.js');

const PUBLIC_URL = 'https://play.example.org';
const settings = { PUBLIC_URL, SIGNING_KEY: makeKeyText(), SEALING_KEY: makeKeyText() };
const { url, context, close } = await startThrowawayServer({ ...SETTINGS, ...settings });

// A session that a passkey opens is made the way that 0.2.0 made all of them.
const [ann, phone, passkey] = [await signUp(url, 'Ann'), new Visitor(url), newPasskey()];
const creation = await ann.ask('POST /me/passkeys/options', { password: PASSWORD });
await ann.ask('POST /me/passkeys', { label: 'Phone', response: attestation(passkey, creation, PUBLIC_URL) });
const request = await phone.ask('POST /session/passkey/options');
await phone.ask('POST /session/passkey', { response: assertion(passkey, request, PUBLIC_URL) });
const ticket = await ann.ask('POST /matches', { name: 'Ann', variant: 'backgammon', length: 1 });

await new Visitor(url).ask('POST /members', { name: 'सुनील', password: 'ｗide пароль' });
const { me } = await signUp(url, 'Rude');
for (const change of [
  { silenced: true, reason: 'insults' },
  { suspended: true, reason: 'threats' },
  { suspended: false, reason: 'time served' },
])
  await admin(url)(`POST /members/${me.number}`, change);

mkdirSync(folder, { recursive: true });
await writeBackup(context.database, join(folder, 'backup.gz'));
const held = {
  madeAt: Date.now(),
  settings,
  browsers: [ann, phone].map(({ cookies }) => Object.fromEntries(cookies)),
  passkey,
  recoveryCode: ann.recoveryCodes[0],
  ticket,
};
writeFileSync(join(folder, 'held.json'), `${JSON.stringify(held, null, 2)}\n`);
await close();
