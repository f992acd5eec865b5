import { usePreferences } from '../preferences.js';

/** A struck note: seconds from the start, pitch in hertz, seconds to die away, and loudness. */
type Note = readonly [at: number, pitch: number, length: number, volume: number];

/** Two short notes that do not harmonise are heard as wood on wood. */
function knock(at: number, pitch: number, volume: number): Note[] {
  return [
    [at, pitch, 0.06, volume],
    [at, pitch * 2.76, 0.025, volume * 0.6],
  ];
}

function tune(...pitches: number[]): Note[] {
  return pitches.map((pitch, index) => [index * 0.1, pitch, 0.35, 0.1]);
}

const CUES = {
  dice: {
    notes: [
      knock(0, 980, 0.14),
      knock(0.07, 1240, 0.1),
      knock(0.17, 870, 0.1),
      knock(0.23, 1100, 0.05),
    ].flat(),
    buzz: [8, 60, 8],
  },
  step: { notes: knock(0.12, 420, 0.22), buzz: [] },
  hit: { notes: [...knock(0.12, 300, 0.35), ...knock(0.2, 190, 0.3)], buzz: [45] },
  cube: { notes: [...knock(0, 240, 0.3), ...tune(392, 523)], buzz: [40, 70, 40] },
  call: { notes: tune(587, 880), buzz: [20] },
  won: { notes: tune(523, 659, 784, 1047), buzz: [30, 60, 30, 60, 60] },
  lost: { notes: tune(440, 349), buzz: [] },
} satisfies Record<string, { notes: Note[]; buzz: number[] }>;
export type Cue = keyof typeof CUES;

let audio: AudioContext | undefined;

// Safari starts sound only inside a gesture, and stops it again after a call or a locked screen.
for (const gesture of ['click', 'touchend', 'keydown']) {
  const unlock = (): void => {
    if (!usePreferences.getState().sound) return;
    audio ??= new AudioContext();
    if (audio.state !== 'running') void audio.resume();
  };
  addEventListener(gesture, unlock, { capture: true, passive: true });
}

function strike(output: AudioContext, [at, frequency, length, loudness]: Note): void {
  const start = output.currentTime + at;
  const note = new OscillatorNode(output, { frequency });
  const volume = new GainNode(output);
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
  note.connect(volume).connect(output.destination);
  note.start(start);
  note.stop(start + length);
}

/** Lets the player hear and feel something, as far as their settings and their device allow. */
export function giveCue(cue: Cue): void {
  const { sound, vibration } = usePreferences.getState();
  const { notes, buzz } = CUES[cue];
  if (!navigator.userActivation.hasBeenActive) return;
  if (vibration && buzz.length > 0) navigator.vibrate?.(buzz);
  if (!sound) return;
  // Other browsers are content with a gesture that came before this module did.
  audio ??= new AudioContext();
  // Notes given to a stopped context would pile up, and all sound at the next tap.
  if (audio.state === 'running') for (const note of notes) strike(audio, note);
}
