import { useEffect } from 'react';
import { useCall } from '../ui/title.js';
import { giveCue } from './cues.js';
import { notify } from './notify.js';

/** Calls back a player who is looking elsewhere: by the tab's title, a chime, and a notification if they allow it. */
export function useAlert(call: string | undefined): void {
  useCall(call);
  useEffect(() => {
    if (!call || (!document.hidden && document.hasFocus())) return;
    giveCue('call');
    void notify(call);
  }, [call]);
}
