import { readFile } from 'node:fs/promises';
import { createSecureContext } from 'node:tls';
import cors from '@fastify/cors';
import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import websocket from '@fastify/websocket';
import { type FastifyBaseLogger, fastify, LogController } from 'fastify';
import { jsonSchemaTransform, serializerCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { LIMITS } from '../game/protocol/index.js';
import { OperatorError } from '../platform/operator-error.js';
import type { Config } from './config.js';
import { parseBodiesInTurn, validatorCompiler } from './http/bodies.js';
import type { App } from './http/context.js';
import { answerError } from './http/errors.js';
import { limitPipelining } from './http/pipelining.js';
import { limitRates } from './http/rate-limits.js';
import { securityHeaders } from './http/security-headers.js';
import { takeTurns } from './http/turns.js';
import type { Site } from './modules.js';

const bearer = (description: string) => ({ type: 'http', scheme: 'bearer', description }) as const;
const SECURITY_SCHEMES = {
  seatToken: bearer('The token of a seat in a match or a pairing'),
  memberToken: bearer("A member's token, with which a program plays in their name"),
  serviceKey: bearer("A host application's key, from SERVICE_KEYS"),
  adminToken: bearer('A token from ADMIN_TOKENS'),
};

/** Hides the HTTP reference's Authorize buttons where a token would cross the network in clear. */
const NO_TOKENS_IN_CLEAR = {
  js: [
    {
      filename: 'in-clear.js',
      content: "document.documentElement.classList.toggle('in-clear', !isSecureContext);",
    },
  ],
  css: [
    {
      filename: 'in-clear.css',
      content: '.in-clear :is(.auth-wrapper, .authorization__btn) { display: none !important; }',
    },
  ],
};

/** How long a closing socket may take to say goodbye. */
const CLOSE_TIMEOUT_MS = 2000;

async function readTls({ TLS_CERT, TLS_KEY }: Config): Promise<{ https?: { cert: Buffer; key: Buffer } }> {
  if (!TLS_CERT || !TLS_KEY) return {};
  try {
    const https = { cert: await readFile(TLS_CERT), key: await readFile(TLS_KEY) };
    createSecureContext(https);
    return { https };
  } catch (error) {
    throw new OperatorError(
      `TLS_CERT and TLS_KEY must name readable PEM files: a certificate and its key. ${error}`,
    );
  }
}

export async function buildApp(context: Site): Promise<App> {
  const { config, stopping } = context;
  const loggerInstance: FastifyBaseLogger = context.log;
  const app: App = fastify({
    ...(await readTls(config)),
    loggerInstance,
    logController: new LogController({ disableRequestLogging: config.LOG_LEVEL !== 'debug' }),
    trustProxy: config.TRUST_PROXY.length > 0 && config.TRUST_PROXY,
    bodyLimit: LIMITS.frameBytes,
    requestTimeout: 30_000,
    frameworkErrors: answerError,
    // Fastify's own 503 has not the shape of our refusals, so a hook below gives it.
    return503OnClosing: false,
  }).withTypeProvider<ZodTypeProvider>();
  app
    .setValidatorCompiler(validatorCompiler)
    .setSerializerCompiler(serializerCompiler)
    .setErrorHandler(answerError);

  const socketOptions = {
    maxPayload: LIMITS.frameBytes,
    closeTimeout: CLOSE_TIMEOUT_MS,
    clientTracking: false,
  };
  await app.register(websocket, {
    options: socketOptions,
    // Each route says goodbye to its own sockets.
    preClose: async () => {},
  });
  limitPipelining(app.server);
  app.addHook('onRequest', securityHeaders(config));
  if (config.ALLOWED_ORIGINS.length > 0) await app.register(cors, { origin: config.ALLOWED_ORIGINS });
  const isInPlay = (token: string): Promise<boolean> => context.seatsInPlay.hasToken(token);
  app.addHook('onRequest', async () => stopping.throwIfAborted());
  limitRates(app, context, isInPlay);
  takeTurns(app, context, isInPlay);
  parseBodiesInTurn(app);
  await app.register(swagger, {
    openapi: {
      info: {
        title: 'Fairgammon',
        version: '1',
        description:
          'Play itself goes over the WebSocket at `/api/v1/matches/{id}/socket`: see docs/protocol.md.',
      },
      components: { securitySchemes: SECURITY_SCHEMES },
    },
    transform: jsonSchemaTransform,
  });
  await app.register(swaggerUi, { routePrefix: '/docs', theme: NO_TOKENS_IN_CLEAR });

  for (const module of context.modules) await app.register(async (scope: App) => module.mount(scope));
  return app;
}
