package cluster

import (
	"context"
	"os"
	"path/filepath"
	"slices"
)

// StartStandby makes a server that streams from p, with p's settings and these. The caller must Close it.
func (p *Postgres) StartStandby(ctx context.Context, settings ...string) (*Postgres, error) {
	standby := &Postgres{Password: p.Password, settings: slices.Concat(p.settings, settings)}
	return standby, standby.launch(ctx, filepath.Dir(p.dir), func() error {
		return standby.run("pg_basebackup", "-D", standby.data(), "--dbname", p.adminURL(), "--write-recovery-conf", "--checkpoint=fast", "--no-sync")
	})
}

// Promote makes a standby a primary, and waits until it is one.
func (p *Postgres) Promote(ctx context.Context) error {
	return p.Administer(ctx, `SELECT pg_promote()`)
}

// Upgrade stops the server, moves its data to a new one with pg_upgrade, and starts that at the same address.
func (p *Postgres) Upgrade(ctx context.Context) error {
	p.Stop()
	old := filepath.Join(p.dir, "old")
	if err := os.Rename(p.data(), old); err != nil {
		return err
	}
	if err := p.initialise(); err != nil {
		return err
	}
	upgrade, err := p.command("pg_upgrade", "--old-datadir", old, "--new-datadir", p.data(), "--username=admin", "--no-sync")
	if err != nil {
		return err
	}
	upgrade.Env = append(os.Environ(), "PGPASSWORD="+p.Password, "PGBINOLD="+filepath.Dir(upgrade.Path))
	if err := finish(upgrade); err != nil {
		return err
	}
	return p.Start(ctx)
}
