package storage

import (
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
)

// likeURL also matches what was meant as a URL and mistyped. Taken for a file's
// name, that would be logged with its password.
var likeURL = regexp.MustCompile(`(?i)^[\s"']*([a-z][a-z0-9+.:-]+://|postgres(ql)?:)|(^|\s)password\s*=|^[^/\\]+:[^/\\]*@`)

// IsURL reports whether a database's location is meant for PostgreSQL, as
// postgres://user:password@host/database is, and not for a file.
func IsURL(location string) bool { return likeURL.MatchString(location) }

// Describe returns a database's location as it may be shown: a URL loses its
// password and its options.
func Describe(location string) string {
	if !IsURL(location) {
		return location
	}
	config, err := parseURL(location)
	if err != nil {
		return "a PostgreSQL URL"
	}
	return fmt.Sprintf("postgres://%s@%s/%s", config.User, net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))), config.Database)
}

// parseURL never quotes the URL in an error, and so never passes on pgx's.
func parseURL(url string) (*pgx.ConnConfig, error) {
	scheme, rest, _ := strings.Cut(url, "://")
	if scheme != "postgres" && scheme != "postgresql" {
		return nil, errors.New("a database's URL has the form postgres://user:password@host:5432/database")
	}
	// Otherwise a part of the password would be read, and shown, as the host or the database.
	if last := strings.LastIndex(rest, "@"); last >= 0 && strings.ContainsAny(rest[:last], "@/?#") {
		return nil, errors.New("the URL has @, /, ? or # out of place: in a password write them as %40, %2F, %3F and %23")
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the URL cannot be read: check its port, its options and the files that they name, and write % in a password as %25")
	}
	return config, nil
}
