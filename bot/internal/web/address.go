package web

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/puzzle"
)

// longestLink is the most characters that Discord takes for a link button.
const longestLink = 512

var plainPath = regexp.MustCompile(`^(/[\w.~-]+)*/$`)

// ParseURL checks a public address for the web board, and returns it ending in a
// slash. No error quotes it, since it may hold a password.
func ParseURL(address string) (string, error) {
	u, err := url.Parse(address)
	switch {
	case strings.Contains(address, "#"):
		return "", errors.New("it cannot have a fragment (#), since each link's token goes there")
	case err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "":
		return "", errors.New("it must be a whole address, such as https://spider.example.com")
	case u.User != nil:
		return "", errors.New("it cannot have a user or a password, since every player sees it")
	case strings.Contains(address, "?"):
		return "", errors.New("it cannot have a query (?)")
	case u.Scheme == "http" && !isLoopback(u.Hostname()):
		return "", errors.New("it must start with https://, or anyone on the way could play as your players. Plain http is only for localhost and loopback addresses")
	}
	if port, err := strconv.ParseUint(u.Port(), 10, 16); u.Port() != "" && (err != nil || port == 0) {
		return "", errors.New("its port must be from 1 to 65535")
	}
	prefix := strings.TrimSuffix(u.EscapedPath(), "/")
	switch {
	case !plainPath.MatchString(prefix+"/") || prefix != "" && path.Clean(prefix) != prefix:
		return "", errors.New("its path can have only letters, digits and - _ . ~ between single slashes, such as /spider")
	case prefix == "/api":
		return "", errors.New("its path cannot be /api, which the page uses below it")
	}
	u.Path = prefix + "/"
	token, err := longestToken()
	if room := longestLink - len("#"+token); err == nil && len(u.String()) > room {
		return "", fmt.Errorf("it is too long: Discord takes links of %d characters, and the token leaves %d", longestLink, room)
	}
	return u.String(), err
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// longestToken is that of a link to a puzzle in a group chat, with every number at its largest.
func longestToken() (string, error) {
	id := strconv.FormatUint(math.MaxUint64, 10)
	t := &tokens{now: time.Now, readKey: func(context.Context) (string, error) { return "any", nil }}
	return t.sign(context.Background(), forLink, play.Actor{
		Player: id, Place: "chat:" + id, Channel: id, Locale: "es-419",
		Pass: play.Pass{Number: math.MaxInt64, Board: play.BoardID{Kind: puzzle.Kind, Item: math.MaxInt64}},
	})
}
