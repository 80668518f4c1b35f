// Command spidertune fits the solver's weights on numbered deals, and tells
// whether one version plays better than another.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"spiderbot/solver/tune"
)

type commandLine struct {
	Train   trainCmd   `cmd:"" help:"Fit a set of weights. If it is stopped, the same command carries on."`
	Compare compareCmd `cmd:"" help:"Play the same unseen deals with two sets of weights."`
	Rows    rowsCmd    `cmd:"" help:"Compare two outputs of \"spiderbot solve\" or \"spiderbot autoplay\"."`
	Odds    oddsCmd    `cmd:"" help:"Fit the chance of winning to outputs of \"spiderbot autoplay\", and check how well it foretells them."`
}

type subjectFlags struct {
	Subject string `arg:"" help:"One of: ${subjects}."`
	Jobs    int    `short:"j" default:"${cores}" help:"How many deals to play at once. The result is the same."`
}

func (f subjectFlags) run(p *progress) tune.Run {
	return tune.Run{Subject: f.Subject, Jobs: f.Jobs, Progress: p.show}
}

type trainCmd struct {
	subjectFlags
	Output string  `short:"o" required:"" placeholder:"FILE" help:"Where to write the weights. FILE.state holds the work so far."`
	From   string  `default:"shipped" help:"The weights file to start from, \"shipped\", or for the hints \"fresh\"."`
	Seed   uint64  `default:"1" help:"Chooses the deals."`
	Rounds int     `default:"200" help:"How many times to move the weights."`
	Until  int     `placeholder:"ROUND" help:"Stop after this round, and write the weights as they are then."`
	Batch  int     `default:"8" help:"Deals in a round."`
	Rate   float64 `default:"0.2" help:"How far the weights move at first. It falls to nothing by the last round."`
}

func (c *trainCmd) Run(ctx context.Context, p *progress) error {
	defer p.close()
	return c.run(p).Train(ctx, tune.Training{From: c.From, To: c.Output, Seed: c.Seed, Rounds: c.Rounds, Batch: c.Batch, Rate: c.Rate, Until: c.Until})
}

type compareCmd struct {
	subjectFlags
	A     string `arg:"" help:"A weights file, or \"shipped\"."`
	B     string `arg:"" help:"Another."`
	Deals int    `default:"1000" help:"How many deals to play."`
	First int    `default:"1000001" help:"The number of the first."`
}

func (c *compareCmd) Run(ctx context.Context, p *progress) error {
	report, err := c.run(p).Compare(ctx, c.A, c.B, c.First, c.Deals)
	p.close()
	fmt.Print(report)
	return err
}

type rowsCmd struct {
	A string `arg:"" help:"A file of rows."`
	B string `arg:"" help:"Another, for the same deals."`
}

func (c *rowsCmd) Run() error {
	report, err := tune.CompareRows(c.A, c.B)
	fmt.Print(report)
	return err
}

type oddsCmd struct {
	Files  []string `arg:"" help:"Files of rows, for numbered deals."`
	Output string   `short:"o" placeholder:"FILE" help:"A new file to write the fitted corrections to."`
}

func (c *oddsCmd) Run() error {
	report, err := tune.Odds(c.Files, c.Output)
	fmt.Print(report)
	return err
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	command := kong.Parse(&commandLine{},
		kong.Name("spidertune"),
		kong.Description("Fit and compare the weights of spiderbot's solver."),
		kong.Vars{"subjects": strings.Join(tune.Subjects(), ", "), "cores": strconv.Itoa(runtime.GOMAXPROCS(0))},
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	err := command.Run(&progress{screen: os.Stderr})
	stop()
	command.FatalIfErrorf(err)
}
