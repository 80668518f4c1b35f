// Command spiderload measures what one spiderbot process can carry. It runs the
// real binary on a local Discord, with players who play whole games by pressing
// buttons, or on the web board. It talks to nothing but loopback, and needs Linux
// for its figures on memory and processor time.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

// scenario is one run's settings.
type scenario struct {
	Players  int           `default:"10200" help:"Players, each with a game in progress. At any moment about one in a hundred is between games."`
	Finished int           `default:"0" help:"Finished games to store beside those."`
	Rate     int           `default:"250" help:"Taps a second, sent on schedule whether or not the bot keeps up. 0 is flat out: as fast as it answers."`
	Taps     int           `default:"15000" help:"Taps to measure."`
	Thinkers int           `default:"0" help:"Further players who keep the solver busy, without a pause."`
	Limit    time.Duration `default:"30m" help:"Give up after this long."`

	Delay   time.Duration `help:"Discord takes at least this long over each request of the measured taps. 100ms is realistic."`
	Jitter  time.Duration `help:"And up to this much longer, at random. 300ms is realistic."`
	Stall   time.Duration `help:"Before the measured taps, Discord takes this long over each request while players resume all at once."`
	Stalled int           `default:"1000" help:"How many players do so."`

	Postgres bool          `help:"Keep the games in a PostgreSQL server that is started for the run, and measure that too."`
	Pooler   bool          `help:"With --postgres or --kills, reach the server through PgBouncer, with transaction pooling."`
	Kills    int           `help:"In place of measuring, run three replicas on PostgreSQL behind HAProxy, kill or pause one of them or the database this many times, and check that nothing is lost or doubled."`
	Lease    time.Duration `default:"2s" help:"The replicas' SPIDER_LEASE, with --kills."`

	HTTP    bool   `name:"http" help:"Send the interactions to the bot's HTTP endpoint, signed, in place of by the gateway."`
	Web     bool   `help:"Then have the same players open their games on the web board, and measure as many moves there, one to a request."`
	Binary  string `type:"existingfile" help:"The spiderbot to measure. By default it is built from the module in the current folder."`
	Against string `type:"existingfile" help:"Another spiderbot to compare with, in turns. It implies --play-in."`
	PlayIn  bool   `help:"Start the games by typed commands, in place of storing them. That is slower, and suits a spiderbot of any release."`
	Dir     string `type:"existingdir" help:"Where to keep the database during the run. The default is the temporary folder; use a real disk."`
	Profile string `type:"path" placeholder:"FILE" help:"Write a CPU profile of the bot's first 10 measured seconds: with --web, of those on the web board."`
}

// Validate keeps a slip of the finger from filling the machine.
func (s *scenario) Validate() error {
	for _, f := range []struct {
		name               string
		value, least, most int
	}{
		{"players", s.Players, 1, 100_000}, {"finished", s.Finished, 0, 5_000_000}, {"rate", s.Rate, 0, 20_000},
		{"taps", s.Taps, 1, 10_000_000}, {"thinkers", s.Thinkers, 0, 100}, {"stalled", s.Stalled, 0, 4000},
		{"kills", s.Kills, 0, 1000},
	} {
		if f.value < f.least || f.value > f.most {
			return fmt.Errorf("--%s is %d, and must be from %d to %d", f.name, f.value, f.least, f.most)
		}
	}
	if min(s.Delay, s.Jitter, s.Stall) < 0 {
		return errors.New("--delay, --jitter and --stall cannot be negative")
	}
	if s.Finished > 0 && (s.PlayIn || s.Against != "") {
		return errors.New("--finished stores games, so it cannot go with --play-in or --against")
	}
	if s.Web && (s.Kills > 0 || s.Against != "") {
		return errors.New("--web cannot go with --kills or --against")
	}
	if s.Pooler && !s.Postgres && s.Kills == 0 {
		return errors.New("--pooler needs --postgres or --kills")
	}
	if s.Limit <= 0 {
		return errors.New("--limit must be above zero")
	}
	return nil
}

func main() {
	var s scenario
	command := kong.Parse(&s, kong.Name("spiderload"), kong.Description("Measure spiderbot under load, on a local Discord."))
	// The generator shares the cores with the bot, so it spends memory to spare them.
	debug.SetGCPercent(400)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := s.run(ctx, os.Stdout)
	stop()
	command.FatalIfErrorf(err)
}
