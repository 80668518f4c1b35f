package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"

	"spiderbot/storage/internal/txn"
)

// Load has fill copy another database's rows in, in one transaction that no write runs beside.
// It records that the data belongs here, or else that it is from a backup, which the bot then
// takes for a restore.
func Load(ctx context.Context, url string, isBackup bool, fill func(pgx.Tx) error) error {
	config, _, err := poolConfig(url)
	if err != nil {
		return err
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return explain(withoutOptions(err))
	}
	defer conn.Close(context.WithoutCancel(ctx))
	return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, ownSearchPath+`SET LOCAL statement_timeout = 0; `+locking([]txn.Lock{txn.Everything})); err != nil {
			return err
		}
		h := home{Data: "a backup of a SQLite file"}
		if !isBackup {
			if err := tx.QueryRow(ctx, `SELECT `+dataOnceStored).Scan(&h.Data); err != nil {
				return err
			}
		}
		if _, err := tx.Exec(ctx, `UPDATE home SET found = $1`, h); err != nil {
			return err
		}
		return fill(tx)
	})
}
