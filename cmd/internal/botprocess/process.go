// Package botprocess builds spiderbot and runs "spiderbot serve" as a child
// process on a local Discord, for the end-to-end tests and the load generator.
package botprocess

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"spiderbot/bot/discordtest"
)

// Build compiles spiderbot into dir and returns its path. The current folder
// must be inside the module.
func Build(ctx context.Context, dir string) (string, error) {
	// The debugger's data would take half of the time to link.
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-ldflags=-s", "-o", dir+string(filepath.Separator), "spiderbot/cmd/spiderbot")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build spiderbot: %w\n%s", err, output)
	}
	return exec.LookPath(filepath.Join(dir, "spiderbot"))
}

// Environ is this process's environment without the bot's settings, so that a
// developer's own token and database never reach a child.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "DISCORD_") || strings.HasPrefix(variable, "SPIDER_")
	})
}

// Config says what to run.
type Config struct {
	Binary   string // an absolute path
	Database string // an absolute path; the bot runs in its folder
	Discord  *discordtest.Server
	Env      []string // further NAME=value settings, which win over the above
}

// Process is a running bot.
type Process struct {
	cmd    *exec.Cmd
	log    *capturedLog
	client http.Client
	exited chan struct{}
	err    error // set before exited closes
}

// Start starts the bot. The caller must end it with Stop or Kill.
func Start(c Config) (*Process, error) {
	p := &Process{
		cmd: exec.Command(c.Binary, "serve"), log: newCapturedLog(), exited: make(chan struct{}),
		client: http.Client{Transport: &http.Transport{DisableKeepAlives: true}},
	}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = filepath.Dir(c.Database), p.log, p.log
	p.cmd.Env = slices.Concat(Environ(), []string{
		"DISCORD_TOKEN=" + c.Discord.Token(), "DISCORD_API_URL=" + c.Discord.APIURL(),
		"SPIDER_DB=" + c.Database, "SPIDER_LISTEN=127.0.0.1:0", "SPIDER_LOG_FORMAT=json",
	}, c.Env)
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		p.err = p.cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Log returns what the bot has printed so far.
func (p *Process) Log() string { return p.log.String() }

// Exited is closed once the process has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Address waits until the bot listens for health checks, and returns where.
func (p *Process) Address(ctx context.Context) (string, error) {
	select {
	case <-p.log.listening:
		return p.log.address, nil
	case <-p.exited:
		return "", p.endedEarly()
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// ByHTTP is the setting, for Config.Env, that has the bot take interactions on a free port.
const ByHTTP = "SPIDER_INTERACTIONS=127.0.0.1:0"

// Endpoint waits until the bot takes interactions by HTTP, and returns the URL.
func (p *Process) Endpoint(ctx context.Context) (string, error) {
	return p.loggedURL(ctx, endpointLine, "/interactions")
}

// WithWebBoard is the settings that have the bot serve the web board on a free port,
// which with [ByHTTP] is the same one. Its links do not lead there: see [Process.WebBoard].
var WithWebBoard = []string{"SPIDER_WEB=127.0.0.1:0", "SPIDER_WEB_URL=https://spider.invalid"}

// WebBoard waits until the bot serves the web board, and returns the URL that a proxy would use.
func (p *Process) WebBoard(ctx context.Context) (string, error) {
	return p.loggedURL(ctx, webBoardLine, "/")
}

func (p *Process) loggedURL(ctx context.Context, line *regexp.Regexp, path string) (string, error) {
	for {
		if match := line.FindStringSubmatch(p.Log()); match != nil {
			return "http://" + match[1] + path, nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-p.exited:
			return "", p.endedEarly()
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

func (p *Process) endedEarly() error {
	return fmt.Errorf("the bot ended (%s):\n%s", p.cmd.ProcessState, p.Log())
}

// Get fetches a path, such as /metrics, from the bot's listen address.
func (p *Process) Get(ctx context.Context, path string) (status int, body []byte, err error) {
	address, err := p.Address(ctx)
	if err != nil {
		return 0, nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+path, nil)
	if err != nil {
		return 0, nil, err
	}
	answer, err := p.client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer answer.Body.Close()
	body, err = io.ReadAll(answer.Body)
	return answer.StatusCode, body, err
}

// WaitHealthy returns once /healthz reports that all is well.
func (p *Process) WaitHealthy(ctx context.Context) error {
	for {
		status, body, err := p.Get(ctx, "/healthz")
		if status == http.StatusOK {
			return nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-p.exited:
			return p.endedEarly()
		case <-ctx.Done():
			return errors.Join(fmt.Errorf("the bot is not healthy: %s\n%s", body, p.Log()), err, ctx.Err())
		}
	}
}

// Signal sends the process a signal.
func (p *Process) Signal(s os.Signal) error { return p.cmd.Process.Signal(s) }

// Wait waits for the process to end. Its error is nil after a clean exit, and
// an *exec.ExitError after any other.
func (p *Process) Wait(ctx context.Context) error {
	select {
	case <-p.exited:
		return p.err
	case <-ctx.Done():
		return fmt.Errorf("the bot is still running: %w", ctx.Err())
	}
}

// Stop sends SIGTERM and waits, as Wait does.
func (p *Process) Stop(ctx context.Context) error {
	if err := p.Signal(syscall.SIGTERM); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	return p.Wait(ctx)
}

// Kill ends the process at once, as kill -9 does, and waits until it is gone.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // It fails only if the process has ended already.
	<-p.exited
}
