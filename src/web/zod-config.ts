import { config } from 'zod/v4/core';

// Zod otherwise probes for `eval`, which the Content-Security-Policy reports. Import this before any schema.
config({ jitless: true });
