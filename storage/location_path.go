package storage

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"spiderbot/storage/internal/disk"
)

// pathPunctuation is what a plain path may hold beside letters and digits. It
// leaves out the signs that set a password apart in a connection string.
const pathPunctuation = ` /\._-~+,'#%&!$^()[]{}`

const pathRule = `A path has none of : = @ ; ? * | " < >, except in a drive, a time of day, or a folder that exists and is given by its full path. ` +
	`A new one also has no %3A, %3D or %40, and no word that starts with a dash`

var (
	drive     = regexp.MustCompile(`^(\\\\\?\\)?[A-Za-z]:[\\/]`)
	timeOfDay = regexp.MustCompile(`\d\d(:\d\d)+`)
	// notInNewPath is an encoded : = or @, or an option of a command line. A file that exists may have it.
	notInNewPath = regexp.MustCompile(`(?i)%3A|%3D|%40| -\S`)
)

// CheckPath refuses text that is not plainly the path of a file or a folder.
// Such text may hold a password, so neither the error nor the caller shows it.
func CheckPath(text string) error {
	switch {
	case isPath(text):
		return nil
	case disk.Exists(text):
		return errors.New("a file or folder has this name, but the name could hold a password, so it is not used or shown. " +
			"Stop the bot, rename it along with any -wal and -shm files, and give the new name. " + pathRule)
	}
	return errors.New("this is not a file's path, and is not shown in case it holds a password. " + pathRule)
}

func isPath(whole string) bool {
	text := belowExistingFolders(whole)
	if notInNewPath.MatchString(text) && !disk.Exists(whole) {
		return false
	}
	text = timeOfDay.ReplaceAllString(drive.ReplaceAllString(text, ""), "")
	return !strings.ContainsFunc(text, func(r rune) bool { return !belongsInPath(r) })
}

func belongsInPath(r rune) bool {
	if r > unicode.MaxASCII {
		// This leaves out opening quotation marks, and other scripts' colons and equals signs.
		return unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.Zs, unicode.So, unicode.Pd, unicode.Ps, unicode.Pe, unicode.Pf)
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
