import { useEffect } from 'react';
import { usePreferences } from '../preferences.js';

const NOTES_HZ = [587, 880];
let audio: AudioContext | undefined;

function chime(): void {
  audio ??= new AudioContext();
  // Until the user has touched the page it may not sound, and notes must not pile up for then.
  if (audio.state === 'suspended' && !navigator.userActivation?.hasBeenActive) return;
  void audio.resume();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * 0.09;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  }
}

/** Sounds each time that the player becomes wanted. */
export function useChime(isWanted: boolean): void {
  useEffect(() => {
    if (isWanted && usePreferences.getState().sound) chime();
  }, [isWanted]);
}
