FROM node:26-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
# Without scripts, so that this layer outlives a change of the sources: `prepare` would build.
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build

FROM node:26-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --omit=dev

FROM node:26-slim
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 DATA_DIR=/data
WORKDIR /app
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/package.json /app/LICENSE* ./
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/dist dist
RUN chmod +x dist/cli/main.js \
 && ln -s /app/dist/cli/main.js /usr/local/bin/fairgammon \
 && install -d -o node -g node -m 700 /data /data/backups
USER node
VOLUME /data
EXPOSE 3000
# The certificate names the public host, not loopback, so this one request does not check it.
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["node", "-e", \
  "const { TLS_CERT, PORT } = process.env; (TLS_CERT ? https : http).get({ host: '127.0.0.1', port: PORT, path: '/readyz', rejectUnauthorized: false }, (r) => process.exit(r.statusCode === 200 ? 0 : 1))"]
ENTRYPOINT ["fairgammon"]
CMD ["serve"]
