package discord

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
)

// application is the developer portal's settings, as the API shows them.
type application struct {
	ID        string  `json:"id"`
	Name      string  `json:"name"`
	Bot       account `json:"bot"`
	Endpoint  string  `json:"interactions_endpoint_url"`
	VerifyKey string  `json:"verify_key"`
	Public    *bool   `json:"bot_public"`
	CodeGrant bool    `json:"bot_require_code_grant"`
	Privacy   string  `json:"privacy_policy_url"`
	Guilds    *int    `json:"approximate_guild_count"`
	// Installs has a key for each way of installing that the app allows.
	Installs map[IntegrationType]struct {
		Link *installLink `json:"oauth2_install_params"`
	} `json:"integration_types_config"`
	// Link is the older place of a server install's link. CustomLink replaces both.
	Link       *installLink `json:"install_params"`
	CustomLink string       `json:"custom_install_url"`
}

// installLink is what the app's own "Add App" button asks for.
type installLink struct {
	Scopes      []string    `json:"scopes"`
	Permissions Permissions `json:"permissions"`
}

func (a *application) request() request {
	return request{doing: "check the token", method: http.MethodGet, path: "/applications/@me", into: a}
}

// CheckToken returns nil once Discord has accepted the token. It waits out an
// outage, as Connect does.
func CheckToken(ctx context.Context, cfg Config) error {
	c, err := newClient(cfg)
	if err != nil {
		return err
	}
	defer c.transport.CloseIdleConnections()
	return c.persist(ctx, new(application).request(), refusedForGood)
}

const noVerifyKey = "interactions cannot be checked, since Discord gave no usable verify_key for the application"

// endpointHost leaves out the rest of the URL, which may be a secret.
func (a *application) endpointHost() string {
	const unknown = "another server"
	if u, err := url.Parse(a.Endpoint); err == nil {
		return cmp.Or(u.Hostname(), unknown)
	}
	return unknown
}

// problems lists the settings that keep the bot, or a part of it, from working.
// byHTTP says whether it is set to take interactions at an endpoint.
func (a *application) problems(byHTTP bool) (found []Finding) {
	switch {
	case !byHTTP && a.Endpoint != "":
		found = append(found, Finding{
			Fault, "Interactions", "No command will arrive: the Interactions Endpoint URL sends them to " + a.endpointHost() + ", and this bot does not serve it",
			"In the developer portal, under General Information, clear that URL.\nOr, if it leads to this bot, set SPIDER_INTERACTIONS.",
		})
	case byHTTP && a.publicKey() == nil:
		found = append(found, Finding{Fault, "Interactions", "The " + noVerifyKey, reportAdvice})
	case byHTTP && a.Endpoint == "":
		found = append(found, Finding{
			Fault, "Interactions", "Nothing will arrive by HTTP: the app has no Interactions Endpoint URL, so commands go to the one process that holds the gateway",
			"With the bot running, open the developer portal, and under General Information set that URL to\nhttps://YOUR-HOST" + EndpointPath +
				". Discord clears it again if a wrongly signed request is ever accepted.",
		})
	}
	if a.CodeGrant {
		found = append(found, Finding{
			Fault, "Install link", "The bot cannot be invited while it requires an OAuth2 code grant",
			"In the developer portal, under Bot, turn off Requires OAuth2 Code Grant.",
		})
	}
	const mendLink = "In the developer portal, under Installation, give Guild Install the scope bot, with the\n" +
		"permissions View Channels, Send Messages, Send Messages in Threads, Attach Files\nand Read Message History."
	guildInstall, allowed := a.Installs[GuildInstall]
	switch link := cmp.Or(guildInstall.Link, a.Link); {
	case !allowed && len(a.Installs) > 0:
		found = append(found, Finding{
			Fault, "Install link", "The app cannot be installed in a server", "In the developer portal, under Installation, turn on Guild Install.",
		})
	case link == nil || a.CustomLink != "" || a.Public != nil && !*a.Public: // A private bot has no link of its own.
	case !slices.Contains(link.Scopes, "bot"):
		found = append(found, Finding{
			Fault, "Install link", `The app's own "Add App" link has no bot scope, so a server that uses it gets no daily post`, mendLink,
		})
	case !link.Permissions.Has(postingPermissions):
		found = append(found, Finding{
			Notice, "Install link", `The app's own "Add App" link does not ask for all that the daily post needs`, mendLink,
		})
	}
	return found
}

func entryPointFinding(name string) Finding {
	return Finding{
		Notice, "Commands", fmt.Sprintf("The app has an entry-point command, %q, which starts an Activity that this bot does not have. It is kept", name),
		"To be rid of its Launch button, turn off Activities in the developer portal, and delete the command.",
	}
}

func (c *Client) warn(f Finding) { c.log.Warn(f.Found, "advice", f.Advice) }
