package chat

import (
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func TestADailyThatWasDeletedBeforeItsRecordIsNotPostedAgain(t *testing.T) {
	r, p := dailyToCome(t, discordtest.InvitedPermissions)
	r.unheard(12 * time.Hour)
	r.discord.DeleteMessage(p.post().reads("Daily Spider 2").sees.ID)
	r.tick(time.Minute)
	before := r.discord.Requests(discordtest.ChannelPost)
	r.tick(time.Minute)
	r.tick(time.Hour)
	equal(p, "further tries", r.discord.Requests(discordtest.ChannelPost)-before, 0)
	equal(p, "posts", posts(r.channel), 1)
}
