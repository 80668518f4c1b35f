# One bot on SQLite, with nightly backups in ./backups. See ../install.md.
name: spider

services:
  spiderbot:
    build: ../..
    restart: unless-stopped
    env_file: .env
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put it in .env}
      SPIDER_DB: /data/spider.db
      SPIDER_BACKUP_DIR: /backups
      SPIDER_LISTEN: ":9090"
    volumes:
      - data:/data
      - type: bind
        source: ./backups
        target: /backups
        bind:
          # Docker would make the folder root's, and then no backup could be written.
          create_host_path: false
    ports:
      - 127.0.0.1:9090:9090
      # For the web board, uncomment this, and put SPIDER_WEB=:8000 and SPIDER_WEB_URL in .env.
      #- 127.0.0.1:8000:8000
    mem_limit: 256m
    stop_grace_period: 15s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
