import { expect, test } from 'vitest';
import { isPushService } from '../../../src/server/push/push-services.js';

test.each([
  'https://fcm.googleapis.com/fcm/send/abc',
  'https://jmt17.google.com/fcm/send/abc',
  'https://updates.push.services.mozilla.com/wpush/v2/abc',
  'https://web.push.apple.com/abc',
  'https://wns2-par02p.notify.windows.com/w/?token=abc',
  'https://FCM.googleapis.com:443/wp/abc',
])('%s is a push service, unless there is a stand-in', (endpoint) => {
  expect(isPushService(endpoint)).toBe(true);
  expect(isPushService(endpoint, 'http://127.0.0.1:1')).toBe(false);
});

test.each([
  'http://fcm.googleapis.com/wp/abc',
  'https://fcm.googleapis.com:8443/wp/abc',
  'https://fcm.googleapis.com.example.com/',
  'https://fcm.googleapis.com@example.com/',
  'https://user@fcm.googleapis.com/',
  'https://example.com/fcm.googleapis.com',
  'https://example.com\\.push.apple.com/',
  'https://notpush.apple.com/',
  'https://storage.googleapis.com/',
  'https://127.0.0.1/',
  'fcm.googleapis.com',
])('%s is none', (endpoint) => expect(isPushService(endpoint)).toBe(false));
