import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { Command, WireError } from '../game/protocol/index.js';

export type CommandFrame = Command & { readonly id: string };

/** One command, from its first sending to its last answer. */
export interface PendingCommand {
  readonly type: Command['type'];
  /** What to send on this socket now, or undefined if the command turns out to be done. Asked before each sending. */
  frame(socket: number): Promise<CommandFrame | undefined>;
  onAcknowledged?(): void;
  /** The server is there, but puts the command off or leaves it unanswered. */
  onDelayed?(): void;
  /** After a refusal that no retry would mend: what the caller is told, or undefined to ask `frame` again. */
  onRefused(error: WireError): WireError | undefined;
}

export function newCommandId(): string {
  return bytesToHex(randomBytes(8));
}

/** For what makes no act, and for whatever only the server can refuse in good words. */
export function unsignedCommand(command: Command): PendingCommand {
  const frame = { id: newCommandId(), ...command };
  return { type: command.type, frame: async () => frame, onRefused: (error) => error };
}
