import type { Capability } from '../../capability.js';
import { Auditor } from './auditor.js';
import { auditInBackground } from './background.js';

/** Audits matches unasked. It has no routes: admins reach its `Auditor` through the console. */
export const audit: Capability = {
  async mount(app, context) {
    const auditor = Auditor.of(context);
    const stop = context.config.AUDIT_SECONDS > 0 ? auditInBackground(context, auditor) : undefined;
    app.addHook('onClose', async () => {
      await stop?.();
      await auditor.close();
    });
  },
};
