# The service of `rankings up`, with Postgres in a container of its own. See docs/container.md.
# Put POSTGRES_PASSWORD in .env; for Celery, also REDIS_PASSWORD and COMPOSE_PROFILES=celery.
# Both passwords go into URLs, so use letters and digits: `openssl rand -hex 16`.
name: power-rankings

x-rankings: &rankings
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 1m
  env_file:
    - path: .env
      required: false
  environment:
    RANKINGS_HOME: /var/lib/rankings
    RANKINGS_DATABASE_URL: postgresql://rankings_service@postgres:5432/rankings
    PGPASSFILE: /var/lib/rankings/pgpass # Written by `setup`.
    POSTGRES_PASSWORD: "" # The superuser's, which .env would pass on.
    POWER_RANKINGS_COMMAND: docker compose exec rankings rankings
    RANKINGS_BROKER_URL: ${REDIS_PASSWORD:+redis://:${REDIS_PASSWORD}@redis:6379/0}
  volumes:
    - home:/var/lib/rankings
  logging: &logging
    driver: local

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_DB: rankings
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in .env}
      POSTGRES_INITDB_ARGS: --auth-host=scram-sha-256
    ports:
      - 127.0.0.1:${SQL_PORT:-5432}:5432
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres, --dbname=rankings]
      interval: 5s
      start_period: 1m
    logging: *logging

  # Makes the service's account and gives it the databases, then exits.
  setup:
    <<: *rankings
    restart: "no"
    command: [python, -m, ranking_core.compose]
    environment:
      RANKINGS_HOME: /var/lib/rankings
      RANKINGS_DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?put one in .env}@postgres:5432/rankings
    depends_on:
      postgres:
        condition: service_healthy

  rankings:
    <<: *rankings
    depends_on:
      postgres:
        condition: service_healthy
      setup:
        condition: service_completed_successfully
    ports:
      - 127.0.0.1:${UI_PORT:-8080}:8080
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from ranking_core.local.airflow import is_ready; exit(not is_ready('http://127.0.0.1:8080'))
      interval: 15s
      timeout: 15s
      start_period: 3m

  redis:
    profiles: [celery]
    image: redis:8
    init: true
    restart: unless-stopped
    user: redis
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-}
    # The password arrives on standard input, to stay out of process listings. An empty one is refused.
    command:
      - sh
      - -c
      - |
        exec redis-server - --save '' <<END
        requirepass $${REDISCLI_AUTH:?put REDIS_PASSWORD in .env}
        END
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
    logging: *logging

  worker:
    <<: *rankings
    profiles: [celery]
    command: [rankings, worker, --server, "http://rankings:8080"]
    scale: 2
    depends_on:
      rankings:
        condition: service_healthy
      redis:
        condition: service_healthy

volumes:
  home:
  postgres:
