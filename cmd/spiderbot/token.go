package main

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"spiderbot/storage"
)

const tokenAdvice = `Open https://discord.com/developers/applications, choose your application, then Bot, then Reset Token.
Put the new token in DISCORD_TOKEN, in the environment or in a .env file, or in a file that DISCORD_TOKEN_FILE names.`

// tokenError is a missing, wrong or revoked token.
type tokenError string

func (e tokenError) Error() string {
	return string(e) + ".\n" + tokenAdvice + "\nTo try the game with no token, run \"spiderbot demo\"."
}

func (tokenError) ExitCode() int { return exitNeedsHost }

const usualAPIURL = "https://discord.com/api/v10"

type discordFlags struct {
	Token     string `env:"DISCORD_TOKEN" help:"The bot's token. Prefer the variable: other users of the machine can see flags."`
	TokenFile string `env:"DISCORD_TOKEN_FILE" placeholder:"PATH" help:"A file that holds the token, such as a Docker secret."`
	APIURL    string `name:"api-url" env:"DISCORD_API_URL" default:"${api}" help:"Discord's API. The gateway's address is asked from it."`
}

// plainURL has a host, perhaps a port and a path, and no place for a password.
var plainURL = regexp.MustCompile(`^https?://([\w.-]+|\[[[:xdigit:]:.]+\])(:\d{1,5})?(/[\w./~-]*)?$`)

func (f discordFlags) check() error {
	if f.APIURL != "" && !plainURL.MatchString(strings.TrimSpace(f.APIURL)) {
		return errors.New("--api-url is not a URL like https://discord.com/api/v10, with no user, password or options")
	}
	return nil
}

// token is the bot's token, and where it was found.
type token struct{ value, from string }

func (t token) refused() tokenError {
	return tokenError("the bot token is wrong, or has been reset. It came from " + t.from)
}

// token returns the token or a tokenError. If there is both a token and a file,
// the one from the stronger source is used, and in a tie the token.
func (f discordFlags) token(given settings) (token, error) {
	direct, file := given.origin("token"), given.origin("token-file")
	switch hasToken := strings.TrimSpace(f.Token) != ""; {
	case hasToken && (f.TokenFile == "" || direct.source >= file.source):
		return token{f.Token, direct.String()}, nil
	case f.TokenFile == "":
		return token{}, tokenError("no bot token is set")
	}
	text, err := readText(f.TokenFile)
	// What stands in place of the path may be the token itself, so it is quoted only if it is plainly a path.
	named := "the file named by " + file.String()
	if err == nil || strings.ContainsAny(f.TokenFile, `/\`) && storage.CheckPath(f.TokenFile) == nil {
		named = fmt.Sprintf("the file %s, named by %s", f.TokenFile, file)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	value := strings.TrimPrefix(strings.TrimSpace(text), "DISCORD_TOKEN=")
	switch {
	case err != nil:
		return token{}, tokenError(fmt.Sprintf("the token cannot be read from %s: %v", named, err))
	case value == "":
		return token{}, tokenError("there is no token in " + named)
	}
	return token{value, named}, nil
}
