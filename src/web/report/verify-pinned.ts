import { type Report, type VerifyInput, verify } from '../../verify/index.js';

/** `pins` is as the user typed it: keys or their ids, with anything blank or a comma between them. */
export function verifyPinned(input: Omit<VerifyInput, 'pinnedKeys'>, pins: string): Promise<Report> {
  return verify({ ...input, pinnedKeys: pins.match(/[^\s,]+/g) ?? undefined });
}
