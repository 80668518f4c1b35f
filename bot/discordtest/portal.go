package discordtest

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// Portal is the app's settings in the developer portal. In the zero value, the
// app has no install link of its own and takes interactions by the gateway.
type Portal struct {
	// InstallScopes and InstallPermissions are what the "Add App" link asks of
	// a server. A new app's has only the scope applications.commands.
	InstallScopes      []string
	InstallPermissions Permissions
	// InteractionsURL is only reported. [Server.SetEndpoint] saves one that
	// interactions go to.
	InteractionsURL  string
	RequireCodeGrant bool
	PrivacyPolicyURL string
	// Activities gives the app an entry-point command, called launch. A bulk
	// overwrite of the commands must include it.
	Activities bool
}

// SetPortal changes the app's settings.
func (s *Server) SetPortal(p Portal) {
	s.change(func() { s.portal = p })
}

// SetClockSkew puts the Date header of every answer, and the time of every
// signature, that far ahead of the real time.
func (s *Server) SetClockSkew(d time.Duration) { s.clockSkew.Store(int64(d)) }

type wireInstall struct {
	Link *wireInstallLink `json:"oauth2_install_params,omitempty"`
}

type wireInstallLink struct {
	Scopes      []string `json:"scopes"`
	Permissions string   `json:"permissions"`
}

func (s *Server) describeApplication(*request) ([]byte, *rejection) {
	installs := map[int]wireInstall{guildInstall: {}}
	if p := s.portal; len(p.InstallScopes) > 0 {
		installs[guildInstall] = wireInstall{&wireInstallLink{p.InstallScopes, strconv.FormatUint(uint64(p.InstallPermissions), 10)}}
	}
	if s.opts.UserInstalls {
		installs[userInstall] = wireInstall{}
	}
	joined := 0
	for _, g := range s.guilds {
		if g.install == withBot {
			joined++
		}
	}
	return encode(struct {
		ID        string              `json:"id"`
		Name      string              `json:"name"`
		Public    bool                `json:"bot_public"`
		CodeGrant bool                `json:"bot_require_code_grant"`
		Bot       wireUser            `json:"bot"`
		Installs  map[int]wireInstall `json:"integration_types_config"`
		Endpoint  string              `json:"interactions_endpoint_url,omitempty"`
		VerifyKey string              `json:"verify_key"`
		Privacy   string              `json:"privacy_policy_url,omitempty"`
		Guilds    int                 `json:"approximate_guild_count"`
	}{
		s.bot.ID, s.bot.Name, true, s.portal.RequireCodeGrant, s.bot.wire(), installs,
		cmp.Or(s.endpoint.url, s.portal.InteractionsURL), s.endpoint.verifyKey(), s.portal.PrivacyPolicyURL, joined,
	}), nil
}

const entryPointCommand CommandType = 4

// launchCommand is the entry point that Discord makes. It is kept apart from the
// bot's own commands, since no user here can run it.
var launchCommand = wireCommand{Handler: 2, Command: Command{
	ID: "1258291200000000001", Type: entryPointCommand, Name: "launch", Description: "Launch an activity",
	Contexts: []int{0, 1, 2}, IntegrationTypes: []int{guildInstall},
}}

func (s *Server) listCommands(*request) ([]byte, *rejection) {
	commands := make([]wireCommand, len(s.commands))
	for i, c := range s.commands {
		commands[i].Command = c
	}
	if s.portal.Activities {
		commands = append(commands, launchCommand)
	}
	return encode(commands), nil
}

// takeEntryPoint takes the entry point out of a bulk overwrite, which must have
// it if the app does.
func (s *Server) takeEntryPoint(req *request) *rejection {
	i := slices.IndexFunc(req.commands, func(c wireCommand) bool { return c.Type == entryPointCommand })
	switch {
	case i < 0 && s.portal.Activities:
		// Not the bot's fault: it may not know of the command yet.
		return reject(http.StatusBadRequest, 50240, "You cannot remove this app's Entry Point command in a bulk update operation")
	case i < 0:
		return nil
	case !s.portal.Activities || req.commands[i].Handler == 0:
		return invalid(strconv.Itoa(i), "An entry point needs Activities and a handler")
	}
	req.commands = slices.Delete(req.commands, i, i+1)
	return nil
}
