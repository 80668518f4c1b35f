package bot

import (
	"context"
	"log/slog"

	"spiderbot/bot/internal/discord"
)

// CheckToken does what [Connect] does first, and needs no Play: it returns nil
// once Discord has accepted the token.
func CheckToken(ctx context.Context, c Config) error {
	log := slog.Default()
	if c.Log != nil {
		log = c.Log
	}
	_, err := discord.Connect(ctx, discord.Config{Token: c.Token, APIURL: c.APIURL, Log: log})
	return err
}
