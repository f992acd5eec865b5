let last = { wall: Date.now(), steady: performance.now() };
let time = last.wall;

/**
 * Milliseconds that never run slow, so that the time between two readings is at least what has really passed.
 * The wall clock can be set back, and the steady one stands still while the device sleeps.
 */
export function deviceTime(): number {
  const reading = { wall: Date.now(), steady: performance.now() };
  time += Math.max(0, reading.wall - last.wall, reading.steady - last.steady);
  last = reading;
  return Math.round(time);
}
