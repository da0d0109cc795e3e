name: holdout

x-holdout: &holdout
  build: { context: .., dockerfile: docker/Dockerfile }
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  environment:
    DATABASE_URL: postgres://holdout:${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}@postgres/holdout
    REDIS_URL: redis://redis
    HOLDOUT_SECRET: ${HOLDOUT_SECRET:?make one with openssl rand -hex 32, and keep it}
  # Any other settings.
  env_file: [{ path: holdout.env, required: false }]
  volumes: [data:/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  api:
    <<: *holdout
    command: api
    ports: ['127.0.0.1:3000:3000']
    healthcheck:
      test:
        - CMD
        - node
        - -e
        - "fetch('http://127.0.0.1:3000/ready?need=database,blobs').then((reply) => process.exit(reply.ok ? 0 : 1))"
      interval: 10s
      start_period: 1m

  worker:
    <<: *holdout
    command: worker
    healthcheck:
      test: [CMD, holdout, doctor, --worker]
      interval: 30s
      start_period: 1m

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: holdout
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, holdout]
      interval: 5s

  # PostgreSQL holds every job and Redis only delivers them, so Redis needs no volume.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --maxmemory-policy, noeviction, --save, '']
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
