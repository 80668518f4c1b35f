package postgres

import (
	"errors"
	"net/netip"
	"os"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"
)

var (
	hostName = regexp.MustCompile(`^[\pL\pN_.-]+$`)
	// roleName fits a user or a database. Some providers put an @ in a user's name.
	roleName = regexp.MustCompile(`^[\pL\pM\pN_.$+-]*(@[\pL\pN_.-]+)?$`)
	// socketFolder allows the colons of Cloud SQL's folders.
	socketFolder = regexp.MustCompile(`^/[\pL\pN_./:-]*$`)
)

// ParseURL reads a URL whose scheme has been checked. It never quotes the URL in an error,
// and so never passes on pgx's.
func ParseURL(url string) (*pgx.ConnConfig, error) {
	_, rest, _ := strings.Cut(url, "://")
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

// CheckOptions refuses a URL whose options would stop [Open].
func CheckOptions(url string) error {
	_, _, err := poolConfig(url)
	return err
}
