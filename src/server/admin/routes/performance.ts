import { subjectSchema } from '../../../api/performance.js';
import type { AdminRoutes } from '../admin-routes.js';
import { Reviewer } from '../performance/reviewer.js';
import { chooseMatches, surveyPerformance } from '../performance/survey.js';
import { streamLines } from '../stream.js';

export const performanceRoute: AdminRoutes = (api, context, auditor, scope) => {
  const reviewer = new Reviewer(context, auditor);
  scope.addHook('onClose', () => reviewer.close());

  api.get('/admin/performance', {
    operationId: 'review-player',
    summary: "A player's latest matches reviewed, beside other people's, as JSON Lines. A hint only",
    querystring: subjectSchema,
    response: null,
    async handler(request, reply) {
      request.actedOn = request.query.match ?? null;
      const choice = await chooseMatches(context, auditor, request.query);
      return streamLines(reply, surveyPerformance(reviewer, choice), context.stopping);
    },
  });
};
