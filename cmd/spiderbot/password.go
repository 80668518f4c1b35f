package main

import (
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"runtime"
	"slices"

	"spiderbot/storage"
)

func (s settings) warnOfPassword(flag, url string, log *slog.Logger) {
	if s.origin(flag).source == fromFlag && storage.HasPassword(url) {
		log.Warn("Other users of this machine can read a password on the command line: leave it out of --" + flag + ", and set PGPASSWORD or PGPASSFILE")
	}
}

// secretVariables hold a secret, whatever their value.
var secretVariables = []string{"DISCORD_TOKEN", "PGPASSWORD", "PGSSLPASSWORD", "POSTGRES_PASSWORD"}

func (a assignment) isSecret() bool {
	return a.value != "" && slices.Contains(secretVariables, a.name) || storage.HasPassword(a.value)
}

// exposedFile is a file with a secret in it that other users can read.
type exposedFile string

func (f exposedFile) problem() string {
	return fmt.Sprintf("Other users of this machine can read the secret in %s", absolute(string(f)))
}

func (f exposedFile) advice() string {
	return fmt.Sprintf(`Run "chmod 600 %s".`, absolute(string(f)))
}

// exposedFiles looks at .env and at the token's file. A group may read the
// latter, since that is how a file of root's is given to a service.
func (f discordFlags) exposedFiles() (exposed []exposedFile) {
	if assignments, _ := readDotEnv(dotEnv); slices.ContainsFunc(assignments, assignment.isSecret) && permits(dotEnv, 0o044) {
		exposed = append(exposed, dotEnv)
	}
	if permits(f.TokenFile, 0o004) {
		exposed = append(exposed, exposedFile(f.TokenFile))
	}
	return exposed
}

// permits reports whether a file has any of those permissions. Windows has none of the kind.
func permits(path string, permissions fs.FileMode) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&permissions != 0 && runtime.GOOS != "windows"
}
