# PostgreSQL, two replicas and a proxy. See ../replicas.md.
name: spiderbot

x-bot: &bot
  build: ../..
  restart: unless-stopped
  environment:
    DISCORD_TOKEN: ${DISCORD_TOKEN:?put it in .env}
    SPIDER_DB: postgres://spider@postgres/spider?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    SPIDER_INTERACTIONS: ":8000"
  depends_on:
    postgres:
      condition: service_healthy
  mem_limit: 256m
  stop_grace_period: 15s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  bot-1: *bot
  bot-2: *bot

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: spider
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256m
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=spider]
      interval: 5s
      retries: 12

  proxy:
    image: haproxy:3.0
    restart: unless-stopped
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      - 127.0.0.1:8000:8000

volumes:
  postgres:
