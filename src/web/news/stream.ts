// The page's one socket for news. It opens with the first watch, and comes back by itself after any break.
import type { NewsFrame, Watch } from '../../api/news.js';
import { MOST_WATCHES } from '../../game/protocol/limits.js';
import { useIsMember } from '../ui/site.js';

const RETRY = { firstMs: 500, longestMs: 8000 };
/** The server says something every 20 s. */
const SILENCE_MS = 50_000;

const watchers = new Set<{ readonly watch: Watch; onChange(): void }>();
let socket: WebSocket | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let failures = 0;
let isSendDue = false;

function connectAfter(ms: number): void {
  clearTimeout(timer);
  timer = setTimeout(connect, ms);
}

function send(): void {
  isSendDue = false;
  const watch = [...watchers].slice(0, MOST_WATCHES).map((watcher) => watcher.watch);
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ watch }));
  else if (!socket) connect();
}

/** The server names every topic once when it is first watched, so nothing is missed between two sockets. */
function connect(): void {
  socket?.close();
  socket = undefined;
  if (watchers.size === 0) return;
  const own = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/api/v1/news`);
  socket = own;
  connectAfter(SILENCE_MS);
  own.onopen = send;
  own.onmessage = ({ data }) => {
    const { changed }: NewsFrame = JSON.parse(data);
    failures = 0;
    connectAfter(SILENCE_MS);
    for (const { watch, onChange } of watchers) if (changed.includes(watch.topic)) onChange();
  };
  own.onclose = () => {
    // Spread out, so that a restarted server is not met by every page at once.
    const ms = Math.min(RETRY.longestMs, RETRY.firstMs * 2 ** failures) * (0.5 + Math.random());
    if (socket !== own) return;
    failures++;
    connectAfter(ms);
  };
}

/** All the changes of one rendering go in one frame. */
function sendSoon(): void {
  if (!isSendDue) queueMicrotask(send);
  isSendDue = true;
}

/** Calls `onChange` whenever the topic may have changed. Gives the function that stops it. */
export function follow(watch: Watch, onChange: () => void): () => void {
  const watcher = { watch, onChange };
  watchers.add(watcher);
  sendSoon();
  return () => {
    watchers.delete(watcher);
    sendSoon();
  };
}

addEventListener('online', connect);
document.addEventListener('visibilitychange', () => socket?.readyState === WebSocket.CLOSED && connect());
// A socket belongs to whoever was signed in when it opened.
useIsMember.subscribe(connect);
