package storage

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A database's location is a file's path or a PostgreSQL URL. Anything else may
// hold a password in any place, so it is refused and never shown.

var (
	hostName = regexp.MustCompile(`^[\pL\pN_.-]+$`)
	// roleName fits a user or a database. Some providers put an @ in a user's name.
	roleName = regexp.MustCompile(`^[\pL\pM\pN_.$+-]*(@[\pL\pN_.-]+)?$`)
	// socketFolder allows the colons of Cloud SQL's folders.
	socketFolder = regexp.MustCompile(`^/[\pL\pN_./:-]*$`)
)

var errNoLocation = errors.New("the database must be a file's path, or a URL of the form postgres://user:password@host:5432/database with nothing around it. " +
	"This is neither, and is not shown in case it holds a password. " + pathRule)

var errNoDatabaseName = errors.New("no file has this name, which is not shown in case it holds a password. " +
	"If there should be one, check the path and that its disk is mounted. A new database's name must end in .db, .sqlite or .sqlite3")

// IsURL reports whether a database's location is anything but a file's path.
// [CheckLocation] says whether it is well formed.
func IsURL(location string) bool {
	return strings.Contains(location, "://") || !isPath(location)
}

// CheckLocation refuses all but a well-formed PostgreSQL URL, the path of a file
// that exists, and a path that is named as a database's. Its error never quotes the location.
func CheckLocation(location string) error {
	if err := checkPathOrURL(location); err != nil || IsURL(location) || exists(location) {
		return err
	}
	if !slices.Contains([]string{".db", ".sqlite", ".sqlite3"}, strings.ToLower(filepath.Ext(location))) {
		return errNoDatabaseName
	}
	return nil
}

func checkPathOrURL(text string) error {
	if !IsURL(text) || exists(text) {
		return CheckPath(text)
	}
	_, err := parseURL(text)
	return err
}

// Describe returns a database's location as it may be shown: a path as it is,
// and of a URL only the user, host, port and database that were parsed from it.
func Describe(location string) string {
	if !IsURL(location) && CheckLocation(location) == nil {
		return location
	}
	config, err := parseURL(location)
	if err != nil {
		return "a value that is not shown"
	}
	return fmt.Sprintf("postgres://%s@%s/%s", config.User, net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))), config.Database)
}

// HasPassword reports whether a location is a well-formed URL with a password in it.
func HasPassword(location string) bool {
	if _, err := parseURL(location); err != nil {
		return false
	}
	_, rest, _ := strings.Cut(location, "://")
	user, _, hasUser := strings.Cut(rest, "@")
	return hasUser && strings.Contains(user, ":") || strings.Contains(rest, "password=")
}

// parseURL never quotes the URL in an error, and so never passes on pgx's.
func parseURL(url string) (*pgx.ConnConfig, error) {
	scheme, rest, _ := strings.Cut(url, "://")
	if scheme != "postgres" && scheme != "postgresql" {
		return nil, errNoLocation
	}
	// Otherwise a part of the password would be read, and shown, as the host or the database.
	if last := strings.LastIndex(rest, "@"); last >= 0 && strings.ContainsAny(rest[:last], "@/?#") {
		return nil, errors.New("the URL has @, /, ? or # out of place: in a password write them as %40, %2F, %3F and %23")
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the URL cannot be read: check its port, its options and the files that they name, and write % in a password as %25")
	}
	if err := checkNames(config); err != nil {
		return nil, err
	}
	return config, nil
}

// checkNames refuses a URL unless each part that is ever shown, by the bot, by
// pgx or by the server, is a plain name. A password that has slipped into one
// brings a separator with it.
func checkNames(config *pgx.ConnConfig) error {
	const form = "the form is postgres://user:password@host:5432/database?option=value&option=value"
	plainHosts := isHost(config.Host)
	for _, other := range config.Fallbacks {
		plainHosts = plainHosts && isHost(other.Host)
	}
	switch {
	case !plainHosts:
		return errors.New("the URL's host is not a name, an address or a socket's folder: " + form)
	case !roleName.MatchString(config.User) && config.User != os.Getenv("PGUSER"):
		return errors.New("the URL's user is not a plain name: " + form + ". Give an unusual name in PGUSER instead")
	case (!roleName.MatchString(config.Database) || strings.Contains(config.Database, "@")) && config.Database != os.Getenv("PGDATABASE"):
		return errors.New("the URL's database is not a plain name: " + form + ". Give an unusual name in PGDATABASE instead")
	}
	for option := range config.RuntimeParams {
		if !hostName.MatchString(option) {
			return errors.New("one of the URL's options is not a plain name: " + form)
		}
	}
	return nil
}

func isHost(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil || hostName.MatchString(host) || socketFolder.MatchString(host)
}
