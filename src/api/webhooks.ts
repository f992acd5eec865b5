import * as z from 'zod';

export const DELIVERIES_SHOWN = 200;

export const failingDeliveriesSchema = z.object({
  isConfigured: z.boolean().describe('Whether the operator has set WEBHOOK_URL'),
  isStopped: z.boolean().describe('Whether the receiver has answered 410 Gone, so that nothing is sent'),
  failing: z.number().describe('How many deliveries have failed and are still owed'),
  deliveries: z
    .array(
      z.object({
        id: z.string().describe('Its `webhook-id`'),
        service: z.string(),
        pairing: z.string(),
        endedAt: z.iso.datetime(),
        attempts: z.number(),
        failure: z.string(),
        nextAt: z.iso.datetime(),
      }),
    )
    .describe(`The oldest ${DELIVERIES_SHOWN} of them`),
});
export type FailingDeliveries = z.infer<typeof failingDeliveriesSchema>;
