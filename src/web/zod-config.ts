// Zod otherwise probes for `eval`, which the Content-Security-Policy reports. Import this before any schema.
// It is set through the global that Zod offers for this, so that the first screen need not load Zod itself.
const shared: typeof globalThis & { __zod_globalConfig?: { jitless?: boolean } } = globalThis;
shared.__zod_globalConfig ??= {};
shared.__zod_globalConfig.jitless = true;

export {};
