package storage

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// pathPunctuation is what a plain path may hold beside letters and digits. It
// leaves out the signs that set a password apart in a connection string.
const pathPunctuation = ` /\._-~+,'#%&!$^()[]{}`

const pathRule = `A path has none of : = @ ; ? * | " < >, except in a drive, a time of day, or a folder that exists and is given by its full path`

var (
	drive     = regexp.MustCompile(`^(\\\\\?\\)?[A-Za-z]:[\\/]`)
	timeOfDay = regexp.MustCompile(`\d\d(:\d\d)+`)
)

// CheckPath refuses text that is not plainly the path of a file or a folder.
// Such text may hold a password, so neither the error nor the caller shows it.
func CheckPath(text string) error {
	switch {
	case isPath(text):
		return nil
	case exists(text):
		return errors.New("a file or folder has this name, but the name could hold a password, so it is not used or shown. " +
			"Stop the bot, rename it along with any -wal and -shm files, and give the new name. " + pathRule)
	}
	return errors.New("this is not a file's path, and is not shown in case it holds a password. " + pathRule)
}

func isPath(text string) bool {
	text = belowExistingFolders(text)
	// A sign counts in its percent-encoded and full-width forms too.
	if decoded, err := url.PathUnescape(text); err == nil {
		text = decoded
	}
	text = timeOfDay.ReplaceAllString(drive.ReplaceAllString(norm.NFKC.String(text), ""), "")
	return !strings.ContainsFunc(text, func(r rune) bool { return !belongsInPath(r) })
}

func belongsInPath(r rune) bool {
	if r > unicode.MaxASCII {
		return !unicode.In(r, unicode.Cc, unicode.Pi) // control characters and opening quotation marks
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(pathPunctuation, r)
}

// belowExistingFolders returns what is left of a full path after the folders that exist.
func belowExistingFolders(path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	for end := len(path); end > 0; end = strings.LastIndexAny(path[:end], `/\`) {
		if info, err := os.Stat(path[:end]); err == nil && info.IsDir() {
			return path[end:]
		}
	}
	return path
}
