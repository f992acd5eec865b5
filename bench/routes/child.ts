import { type ForkOptions, fork } from 'node:child_process';
import { once } from 'node:events';

/** A process that speaks first, answers each message with one, and ends when it is disconnected. */
export interface Child {
  readonly greeting: string;
  ask<Answer>(message: object): Promise<Answer>;
  stop(): Promise<void>;
}

export async function startChild(file: string, args: string[], options: ForkOptions = {}): Promise<Child> {
  const child = fork(new URL(file, import.meta.url), args, {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    ...options,
  });
  const exited = once(child, 'exit');
  const answer = async <Answer>(): Promise<Answer> => {
    const [message] = await Promise.race([once(child, 'message'), exited]);
    if (!child.connected) throw new Error(`${file} has stopped.`);
    return message;
  };
  return {
    greeting: await answer(),
    ask(message) {
      child.send(message);
      return answer();
    },
    async stop() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}
