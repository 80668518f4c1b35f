# PostgreSQL with nightly dumps, two replicas and a proxy. See ../replicas.md.
name: spiderbot

x-bot: &bot
  build: ../..
  restart: unless-stopped
  environment:
    DISCORD_TOKEN: ${DISCORD_TOKEN:?put it in .env}
    SPIDER_DB: postgres://spider@postgres/spider?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    SPIDER_INTERACTIONS: ":8000"
    # The web board is on that port too, if .env gives its public address.
    SPIDER_WEB: ${SPIDER_WEB_URL:+0.0.0.0:8000}
    SPIDER_WEB_URL: ${SPIDER_WEB_URL:-}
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

  # Moves a SQLite database from the folder that is mounted at /old. It runs only when asked for.
  copy:
    <<: *bot
    profiles: [tools]
    restart: "no"
    command: [copy, --db=/old/spider.db, "--to=postgres://spider@postgres/spider?sslmode=disable"]
    environment:
      PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    # The file is private to its owner, who may be anyone.
    user: "0:0"
    cap_add: [DAC_OVERRIDE]

  postgres:
    image: &postgres postgres:17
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

  backup:
    image: *postgres
    restart: unless-stopped
    init: true
    stop_signal: SIGTERM # The image's own signal would not end the loop.
    command: [sh, -c, "while :; do bash /backup.sh spider /backups; echo $$? >/tmp/status; sleep 900; done"]
    environment:
      PGHOST: postgres
      PGUSER: spider
      PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
      SPIDER_BACKUP_KEEP: ${SPIDER_BACKUP_KEEP:-7}
    volumes:
      - ./backup.sh:/backup.sh:ro
      - ./backups:/backups
    depends_on:
      postgres:
        condition: service_healthy
    # Unhealthy while the last attempt has failed.
    healthcheck:
      test: [CMD, grep, -qx, "0", /tmp/status]
    logging:
      driver: local

  proxy:
    image: haproxy:3.0
    restart: unless-stopped
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      - 127.0.0.1:8000:8000

volumes:
  postgres:
