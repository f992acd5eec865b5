// Commits for ever to the data directory it is given, printing each name once it is acknowledged.
import { openDatabase } from '../../../../dist/server/db/database.js';

const { prisma } = await openDatabase({ dataDir: process.argv[2] });
for (let count = 0; ; count++) {
  const name = String(count);
  await prisma.setting.createMany({ data: [`${name}a`, `${name}b`].map((name) => ({ name, value: '' })) });
  console.log(name);
}
