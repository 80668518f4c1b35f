package say

import "spiderbot/bot/internal/play/race"

// Around the command that keeps public games to one channel.
var (
	AboutPlayChannel  = Phrase{"about.playChannel", "Keep races, shared tables and public boards to one channel"}
	AboutWhichChannel = Phrase{"about.whichChannel", "The channel for them. Its threads count too"}
	AboutAnywhere     = Phrase{"about.anywhere", "Allow them in every channel again"}

	ChannelOrAnywhere = Phrase{"channel.pickOne", "⚠️ Give either `channel` or `anywhere:True`. Nothing changed."}
)

// PlayChannel says where public games may start. The channel is empty for anywhere.
func (p Printer) PlayChannel(channelID string) string {
	if channelID == "" {
		return p.text("channel.statusAnywhere", "Public games: in any channel")
	}
	return p.text("channel.status", "Public games: only in {{.Channel}}", "Channel", channel(channelID))
}

// PlayChannelSaved confirms a change of where public games may start.
func (p Printer) PlayChannelSaved(w race.Weekly) string {
	kept := w.Place.PlayChannel
	if kept == "" {
		return "✅ " + p.text("channel.savedAnywhere", "Races, shared tables and public boards can start in any channel.")
	}
	return Lines("✅ "+p.text("channel.saved", "Races, shared tables and public boards now start only in {{.Channel}} and its threads. "+
		"Those under way can be finished, and private games work anywhere.", "Channel", channel(kept)),
		when(w.Settings.Running && w.Settings.Channel != kept, p.text("channel.weeklyStays",
			"The weekly race stays in {{.Channel}}. `/spider-admin race channel:` moves it.", "Channel", channel(w.Settings.Channel))))
}

// StartedInPrivate explains a board that was asked for in public.
func (p Printer) StartedInPrivate(channelID string) string {
	return p.text("channel.private", "This server keeps public boards to {{.Channel}}, so only you see this one.", "Channel", channel(channelID))
}

func (p Printer) wrongChannel(channelID string) string {
	return p.text("refusal.wrongChannel", "This server keeps races, duels and shared tables to {{.Channel}}. Start it there.", "Channel", channel(channelID))
}
