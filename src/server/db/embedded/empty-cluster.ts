import { packageFile } from '../../../platform/package-file.js';

/** What initdb makes, packed by `npm run generate`. Unpacking it is several times quicker than initdb. */
export const EMPTY_CLUSTER = packageFile('dist/server/db/embedded/empty-cluster.tar.gz');
