package storage

import (
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/postgres"
	"spiderbot/storage/internal/sqlite"
)

// A database's location is a file's path or a PostgreSQL URL. Anything else may
// hold a password in any place, so it is refused and never shown.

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
	if err := CheckPathOrURL(location); err != nil || IsURL(location) || disk.Exists(location) {
		return err
	}
	if !slices.Contains([]string{".db", ".sqlite", ".sqlite3"}, strings.ToLower(filepath.Ext(location))) {
		return errNoDatabaseName
	}
	return nil
}

// CheckPathOrURL is [CheckLocation] for a file that may be new and have any name.
func CheckPathOrURL(text string) error {
	if !IsURL(text) || disk.Exists(text) {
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

func parseURL(url string) (*pgx.ConnConfig, error) {
	if !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		return nil, errNoLocation
	}
	return postgres.ParseURL(url)
}

// CanOpen says what would stop [Open] at path, as far as a URL's form, or the
// files' names and permissions, show. It creates nothing.
func CanOpen(path string) error {
	if err := CheckLocation(path); err != nil {
		return err
	}
	if IsURL(path) {
		return postgres.CheckOptions(path)
	}
	file := disk.RealPath(path)
	err := sqlite.CheckFiles(file)
	if err == nil {
		err = sqlite.CheckWritable(file)
	}
	if err != nil {
		return fmt.Errorf("open database %s: %w", path, err)
	}
	return nil
}
