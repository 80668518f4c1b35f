package discordtest

import (
	"regexp"
	"slices"
	"strings"
)

type allowedMentions struct {
	Parse []string `json:"parse"`
	Users []string `json:"users"`
	Roles []string `json:"roles"`
}

func (a *allowedMentions) check(f *form) {
	for _, kind := range a.Parse {
		f.require(kind == "users" || kind == "roles" || kind == "everyone", "allowed_mentions.parse", "Unknown mention type")
		f.require((kind != "users" || len(a.Users) == 0) && (kind != "roles" || len(a.Roles) == 0),
			"allowed_mentions", "parse and a list of the same type are mutually exclusive")
	}
	f.count("allowed_mentions.users", len(a.Users), 0, 100)
	f.count("allowed_mentions.roles", len(a.Roles), 0, 100)
}

var mentionPattern = regexp.MustCompile(`<@([!&]?)(\d+)>|@everyone|@here`)

// pings lists whom the content notifies. Left to Discord's defaults, a reply
// pings users and a post pings everything.
func pings(content string, allowed *allowedMentions, c *Channel, permissions Permissions, isReply bool) []string {
	if !strings.Contains(content, "@") {
		return nil
	}
	if allowed == nil {
		allowed = &allowedMentions{Parse: []string{"users", "roles", "everyone"}}
		if isReply {
			allowed.Parse = allowed.Parse[:1]
		}
	}
	parses := func(kind string) bool { return slices.Contains(allowed.Parse, kind) }
	mayPingAll := c.Guild != nil && permissions.has(MentionEveryone)
	var pinged []string
	for _, match := range mentionPattern.FindAllStringSubmatch(content, -1) {
		id, reached := match[2], false
		switch {
		case id == "":
			id, reached = c.guildID(), parses("everyone") && mayPingAll
		case match[1] != "&":
			reached = parses("users") || slices.Contains(allowed.Users, id)
		case c.Guild != nil && (parses("roles") || slices.Contains(allowed.Roles, id)):
			// The first role is @everyone, which a role mention does not reach.
			reached = slices.ContainsFunc(c.Guild.roles[1:], func(r *Role) bool {
				return r.ID == id && (r.Mentionable || mayPingAll)
			})
		}
		if reached && !slices.Contains(pinged, id) {
			pinged = append(pinged, id)
		}
	}
	return pinged
}
