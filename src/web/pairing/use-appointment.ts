import { useEffect, useState } from 'react';
import { isRetryable } from '../../sdk/error.js';
import { type Appointment, CHECK_IN_EVERY_MS, checkIn, getAppointment } from '../../sdk/host.js';
import { SERVER } from '../online/links.js';

export interface AppointmentStatus {
  readonly appointment?: Appointment | undefined;
  /** The server's clock less this device's. */
  readonly skew?: number | undefined;
  /** Why the latest check-in failed. */
  readonly error?: unknown;
}

/** Keeps the player checked in until there is a match or a result. A hidden tab goes on doing so. */
export function useAppointment(pairing: string, token: string): AppointmentStatus {
  const [standing, setStanding] = useState<AppointmentStatus>({});
  useEffect(() => {
    const seat = { server: SERVER, pairing, token };
    let isLeft = false;
    const ask = async (): Promise<boolean> => {
      // That the pairing is over is told better by its result.
      await checkIn(seat).catch((error) => error.code === 'match-over' || Promise.reject(error));
      const appointment = await getAppointment(seat);
      setStanding({ appointment, skew: Date.parse(appointment.now) - Date.now() });
      return !appointment.match && !appointment.result;
    };
    const attend = async (): Promise<void> => {
      const mustWait = await ask().catch((error) => {
        setStanding((last) => ({ ...last, error }));
        return isRetryable(error);
      });
      if (mustWait) setTimeout(() => isLeft || attend(), CHECK_IN_EVERY_MS);
    };
    void attend();
    return () => {
      isLeft = true;
    };
  }, [pairing, token]);
  return standing;
}
