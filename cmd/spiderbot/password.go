package main

import (
	"log/slog"
	"regexp"
)

// password matches a password in a database's URL: before its host, or in its options.
var password = regexp.MustCompile(`(://[^:/\s]*:)\S*(@)|(password=)[^&\s]+`)

// hidePasswords is for errors that quote the command line.
func hidePasswords(err error) error { return withoutPasswords{err} }

// withoutPasswords changes only an error's words, so that its exit status stays.
type withoutPasswords struct{ error }

func (e withoutPasswords) Error() string {
	return password.ReplaceAllString(e.error.Error(), "$1$3…$2")
}

func (e withoutPasswords) Unwrap() error { return e.error }

func (s settings) warnOfPassword(flag, url string, log *slog.Logger) {
	if s.origin(flag).source == fromFlag && password.MatchString(url) {
		log.Warn("Other users of this machine can read a password on the command line: leave it out of --" + flag + ", and set PGPASSWORD or PGPASSFILE")
	}
}
