import type { PrismaClient } from '../../../db/generated/client.js';

export async function readSetting(prisma: PrismaClient, name: string): Promise<string | undefined> {
  return (await prisma.setting.findUnique({ where: { name } }))?.value;
}

export async function writeSetting(prisma: PrismaClient, name: string, value: string): Promise<void> {
  await prisma.setting.upsert({ where: { name }, create: { name, value }, update: { value } });
}
