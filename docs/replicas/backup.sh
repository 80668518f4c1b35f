#!/bin/bash
# Makes last night's dump of a PostgreSQL database if there is none yet, and
# then deletes the oldest. A night begins at 03:00 UTC. Run it every few minutes:
#
#   backup.sh DATABASE FOLDER
#
# The PG variables give the server and the password, and SPIDER_BACKUP_KEEP how
# many dumps to keep.
set -euo pipefail
shopt -s nullglob
umask 077
database=${1:?give the database} folder=${2:?give the folder} keep=${SPIDER_BACKUP_KEEP:-7}
if [[ ! $keep =~ ^[1-9][0-9]*$ ]]; then
  echo "SPIDER_BACKUP_KEEP must be a number, 1 or more" >&2
  exit 1
fi
cd "$folder"

ask() { psql --no-psqlrc --tuples-only --no-align --dbname="$database" --command="$1"; }

used=$(ask "SELECT to_regclass('players') IS NOT NULL")
[ "$used" = f ] || used=$(ask "SELECT EXISTS (SELECT FROM players) OR EXISTS (SELECT FROM posts)")
if [ "$used" = f ]; then
  echo "The database is empty, so no dump was made and none was deleted"
  exit 0
fi

# The time of its first migration identifies a database, and a restore keeps it.
# So one that was started afresh never pushes out the dumps of one that was lost.
id=$(ask "SELECT floor(extract(epoch FROM min(tstamp))) FROM goose_db_version")
night=$(date --utc --date='3 hours ago' +%F)
latest=spider-$night-db$id.dump
[ ! -e "$latest" ] || exit 0

trap 'rm -f spider.partial' EXIT
pg_dump --format=custom --file=spider.partial "$database"
pg_restore --file=/dev/null spider.partial # Reads the whole dump back.
sync spider.partial
mv spider.partial "$latest"
sync .
echo "Wrote and checked $latest"

# With no dump of the night before, the clock may have jumped, so the new dump
# takes no other's place.
[ -e "spider-$(date --utc --date="$night - 1 day" +%F)-db$id.dump" ] || keep=$((keep + 1))

past=() future=()
for dump in spider-????-??-??-db"$id".dump; do
  if [[ $dump > $latest ]]; then future+=("$dump"); else past+=("$dump"); fi
done
# Dumps that are dated in the future go only once there is a full set without
# them. Until then it may be this clock that is wrong.
if ((${#past[@]} > keep)); then
  rm --verbose "${past[@]:0:${#past[@]}-keep}" "${future[@]}"
fi
