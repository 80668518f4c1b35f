// Command spiderbot runs Spider Solitaire on Discord. It also deals, draws and
// solves games on the command line.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"syscall"

	"github.com/alecthomas/kong"

	"spiderbot/engine"
)

// exitNeedsHost is EX_CONFIG of sysexits.h. It tells a supervisor that another
// start would fail the same way.
const exitNeedsHost = 78

type commandLine struct {
	Log     logFlags         `embed:"" prefix:"log-" envprefix:"SPIDER_LOG_"`
	Version kong.VersionFlag `help:"Print the version."`

	Serve       serveCmd       `cmd:"" help:"Run the bot on Discord."`
	Demo        demoCmd        `cmd:"" help:"Try the bot in a browser, with no token."`
	Deal        dealCmd        `cmd:"" help:"Print numbered deals."`
	Draw        drawCmd        `cmd:"" help:"Draw a deal as a picture."`
	Solve       solveCmd       `cmd:"" help:"Look for a winning line for each deal, seeing every card."`
	Autoplay    autoplayCmd    `cmd:"" help:"Play each deal by always taking the first hint."`
	Review      reviewCmd      `cmd:"" help:"Review a game: the chance of winning after each action, and what was choice and what luck."`
	Grade       gradeCmd       `cmd:"" help:"Grade each deal easy, medium or hard, by how far a simple player gets."`
	Puzzle      puzzleCmd      `cmd:"" help:"Print puzzles: positions in which a run can be finished in a few moves."`
	Backup      backupCmd      `cmd:"" help:"Copy the database, even while the bot is running."`
	Restore     restoreCmd     `cmd:"" help:"Put a backup in place of the database, and keep the old files."`
	StartAfresh startAfreshCmd `cmd:"" help:"Create an empty database, though there are backups of one that has gone."`
	Copy        copyCmd        `cmd:"" help:"Copy the SQLite database into an empty PostgreSQL one."`
	Doctor      doctorCmd      `cmd:"" help:"Check the set-up, and say how to mend what is wrong."`
	Health      healthCmd      `cmd:"" help:"Ask a running bot whether it is healthy, and exit with 0 if so."`
}

func main() {
	var cli commandLine
	parser := kong.Must(&cli,
		kong.Name("spiderbot"),
		kong.Description("Spider Solitaire for Discord. To try it with no token, run \"spiderbot demo\".\n\n"+
			"A flag comes before its environment variable, and that before a .env file in the current folder."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{
			"version": "spiderbot " + release(),
			"api":     usualAPIURL,
			"cores":   strconv.Itoa(runtime.GOMAXPROCS(0)),
			"maxdeal": strconv.Itoa(engine.MaxDealNumber),
		},
		kong.BindSingletonProvider(untilSignal),
	)
	env, err := loadEnvironment(dotEnv)
	parser.FatalIfErrorf(err)

	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		parser.FatalIfErrorf(usageError(parser, args, env))
	}
	given := settings{env, command}
	parser.FatalIfErrorf(given.trace(command.Run(cli.Log.logger(os.Stderr), given)))
}

// untilSignal gives a command that has work to finish a context that ends on
// SIGINT or SIGTERM. A second signal ends the process at once, as the first
// does to a command that asks for no context.
func untilSignal() (context.Context, error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, nil
}
