# Build from the repository's root: docker build -f docker/Dockerfile .
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts && node scripts/build.js && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# Debian packages for a worker that runs organisers' programs: see compose.programs.yaml.
ARG PACKAGES=
RUN if [ -n "$PACKAGES" ]; then \
      apt-get update && apt-get install -y --no-install-recommends $PACKAGES && rm -rf /var/lib/apt/lists; \
    fi
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN ln -s /app/dist/cli.js /usr/local/bin/holdout && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production HOST=0.0.0.0 HOLDOUT_DATA=/data
USER node
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["holdout"]
CMD ["serve"]
