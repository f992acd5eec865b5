// Keeps the server's idea of this browser's subscription up to date: its language, its member and its tokens.
import { useEffect } from 'react';
import { create } from 'zustand';
import { MOST_PUSH_TOKENS } from '../../game/protocol/limits.js';
import { useSession } from '../accounts/session.js';
import { IS_FRAMED } from '../framing.js';
import { setPreferences, usePreferences } from '../preferences.js';
import { getJson, sendJson } from '../ui/get-json.js';
import { ifRoom } from '../ui/lenient-storage.js';

const TOKENS = 'fairgammon-call-tokens';

/** Notifications come through the service worker, which a file or a page over plain HTTP does not have. A frame may not ask. */
export const CAN_NOTIFY =
  'Notification' in globalThis && 'serviceWorker' in navigator && location.protocol !== 'file:' && !IS_FRAMED;

/** It is `on` only once the server has the subscription. With `failed`, a page that is open can still call. */
export type PushStatus = 'off' | 'pending' | 'on' | 'refused' | 'failed';

function isWanted(): boolean {
  return CAN_NOTIFY && usePreferences.getState().notifications && Notification.permission === 'granted';
}

export const usePushStatus = create<PushStatus>(() => (isWanted() ? 'pending' : 'off'));

const setStatus = (status: PushStatus): void => usePushStatus.setState(status, true);

/** What the server was last told by this page. */
let told: string | undefined;
let turn: Promise<void> = Promise.resolve();

function heldTokens(): string[] {
  return JSON.parse(localStorage.getItem(TOKENS) ?? '[]');
}

async function subscribe(): Promise<PushSubscription> {
  const { pushManager } = await navigator.serviceWorker.ready;
  const { publicKey } = await getJson<{ publicKey: string }>('/push');
  const old = await pushManager.getSubscription();
  // Only a browser that subscribes needs it, and this file is part of the first screen.
  const { base64urlnopad } = await import('@scure/base');
  const oldKey = old?.options.applicationServerKey;
  // A server that has lost its sealing key has a new one of these too.
  if (oldKey && base64urlnopad.encode(new Uint8Array(oldKey)) !== publicKey) await old.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey });
}

async function tellServer(): Promise<void> {
  // Another tab may have turned notifications off.
  await usePreferences.persist.rehydrate();
  if (!isWanted()) {
    told = undefined;
    if (usePushStatus.getState() !== 'refused') setStatus('off');
    return;
  }
  const wishes = { language: usePreferences.getState().language, tokens: heldTokens() };
  const telling = JSON.stringify([wishes, useSession.getState().me?.number]);
  if (telling === told) return;
  told = undefined;
  await sendJson('POST /push/subscribe', { ...(await subscribe()).toJSON(), ...wishes });
  told = telling;
  setStatus('on');
}

/** Either half is enough to stop the calls, so one that fails is no fault. */
async function unsubscribe(): Promise<void> {
  told = undefined;
  const registration = await navigator.serviceWorker.getRegistration();
  const old = await registration?.pushManager?.getSubscription();
  if (old)
    await Promise.allSettled([
      old.unsubscribe(),
      sendJson('POST /push/unsubscribe', { endpoint: old.endpoint }),
    ]);
  setStatus('off');
}

/** One at a time, so that the server hears the latest last. */
function inTurn(step: () => Promise<void>): Promise<void> {
  turn = turn.then(step).catch(() => setStatus('failed'));
  return turn;
}

export async function renewSubscription(): Promise<void> {
  if (CAN_NOTIFY) await inTurn(tellServer);
}

/** Only from a tap. */
export async function turnOn(): Promise<void> {
  const permission = await Notification.requestPermission();
  if (permission !== 'granted') return setStatus(permission === 'denied' ? 'refused' : 'off');
  setPreferences({ notifications: true });
  setStatus('pending');
  told = undefined;
  await renewSubscription();
}

export async function turnOff(): Promise<void> {
  setPreferences({ notifications: false });
  setStatus('off');
  await inTurn(unsubscribe);
}

/** Has the calls for a token come to this browser, now or whenever notifications are turned on. */
export function useCallsFor(token: string | undefined): void {
  useEffect(() => {
    if (!CAN_NOTIFY || !token) return;
    const tokens = [...new Set([token, ...heldTokens()])].slice(0, MOST_PUSH_TOKENS);
    ifRoom(() => localStorage.setItem(TOKENS, JSON.stringify(tokens)));
    void renewSubscription();
  }, [token]);
}
