// Facts about this installation, by name. Any module may keep its own here, through these.
import type { Transaction } from './transaction.js';

export async function readSetting({ setting }: Transaction, name: string): Promise<string | undefined> {
  return (await setting.findUnique({ where: { name } }))?.value;
}

export async function writeSetting({ setting }: Transaction, name: string, value: string): Promise<void> {
  await setting.upsert({ where: { name }, create: { name, value }, update: { value } });
}

/** Stores a value unless there is one, and gives the one that stands. Of nodes that start together, one wins. */
export async function settleSetting({ setting }: Transaction, name: string, value: string): Promise<string> {
  await setting.createMany({ data: [{ name, value }], skipDuplicates: true });
  return (await setting.findUniqueOrThrow({ where: { name } })).value;
}

export async function deleteSetting({ setting }: Transaction, name: string): Promise<void> {
  await setting.deleteMany({ where: { name } });
}
