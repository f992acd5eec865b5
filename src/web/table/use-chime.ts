import { useEffect } from 'react';
import { giveCue } from './cues.js';

/** Sounds each time that the player becomes wanted. */
export function useChime(isWanted: boolean): void {
  useEffect(() => {
    if (isWanted) giveCue('call');
  }, [isWanted]);
}
