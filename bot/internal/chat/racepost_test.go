package chat

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func (r *rig) racesWithNoMessage() int {
	return r.count("posts WHERE deleted = 1")
}

// inChatWithoutBot returns a player who has installed the app, in a server that has not.
func inChatWithoutBot(t *testing.T) (*rig, *player) {
	r := installableRig(t)
	r.stock(1)
	p := r.player("one").at(r.discord.AddGuildWithoutBot("Elsewhere").AddChannel("general"))
	p.user.InstallApp()
	return r, p
}

func TestEveryRacerGetsABoardAtTheLimitOnFollowUps(t *testing.T) {
	r, host := inChatWithoutBot(t)
	race := host.startsRace()
	host.in.UseUpFollowUps()
	for i := range 3 {
		racer := r.player(fmt.Sprint("racer", i)).at(host.in).looking(race).press("Join").reads("Moves 0")
		equal(racer, "the board is private", racer.sees.Ephemeral, true)
		r.tick(5 * time.Second)
		host.latest(race).reads(racer.name())
	}
	host.looking(race).press("Close").button("Yes")
	equal(host, "follow-ups", r.discord.Requests(discordtest.FollowUp), 0)
}

func TestARefreshKeepsARaceUpToDateForAQuarterOfAnHour(t *testing.T) {
	r, host := inChatWithoutBot(t)
	race := host.startsRace(discordtest.Int("minutes", 60))
	r.advance(50 * time.Minute)
	host.looking(race).press("Join").firstRun()
	r.tick(5 * time.Second)
	host.latest(race).readsNo("🏁 **").press("Refresh").reads("🏁 **")
	r.eventually("the edit", func() bool { r.tick(time.Second); return r.count("outbox WHERE kind = 'race-refresh'") == 0 })
	r.tick(10 * time.Minute)
	host.latest(race).button("Rematch")
}

func TestAJoinThatComesTooLateShowsTheResult(t *testing.T) {
	r, host := inChatWithoutBot(t)
	race := host.startsRace()
	r.tick(time.Hour)
	host.in.UseUpFollowUps()
	host.latest(race).press("Join")
	host.latest(race).button("Rematch")
}

func TestARacesEditWaitsForTheProcessThatHasItsToken(t *testing.T) {
	r, host := inChatWithoutBot(t)
	race := host.startsRace()
	leader := r.wire(t.Context(), r.bot.chat.Log)
	racer := r.player("two").at(host.in).looking(race).press("Join")
	r.advance(5 * time.Second)
	leader.Tick(t.Context())
	host.latest(race).readsNo(racer.name())

	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		must(t, r.bot.courier.Run(ctx))
	}()
	r.eventually("the edit", func() bool { return r.count("outbox WHERE kind = 'race-refresh'") == 0 })
	stop()
	<-stopped
	equal(host, "edits", host.latest(race).reads(racer.name()).sees.Edits, 1)
}

func TestAFailedEditByATokenStaysDue(t *testing.T) {
	r, host := inChatWithoutBot(t)
	race := host.startsRace()
	racer := r.player("two").at(host.in).looking(race).press("Join")
	cure := r.discord.Inject(discordtest.Fault{Route: discordtest.ReplyEdit, Status: http.StatusBadGateway})
	r.tick(5 * time.Second)
	cure()
	r.tick(5 * time.Second)
	host.latest(race).reads(racer.name())
}

func TestARaceWhoseMessageIsDeletedIsRecordedSo(t *testing.T) {
	for name, tc := range map[string]struct{ withBot, history, wholeChannel bool }{
		"the message":             {withBot: true, history: true},
		"with no history to read": {withBot: true},
		"the channel":             {withBot: true, history: true, wholeChannel: true},
		"without the bot":         {},
	} {
		t.Run(name, func(t *testing.T) {
			r, p := inChatWithoutBot(t)
			if tc.withBot {
				p = p.at(r.channel)
			}
			if !tc.history {
				p.in.SetBotPermissions(discordtest.InvitedPermissions &^ discordtest.ReadMessageHistory)
			}
			race := p.startsRace()
			p.looking(race).press("Join")
			if r.discord.DeleteMessage(race.ID); tc.wholeChannel {
				p.in.Delete()
			}
			r.tick(5 * time.Second)
			equal(p, "races with no message", r.racesWithNoMessage(), 1)
			before := r.discord.Requests(discordtest.AnyRoute)
			r.tick(time.Hour)
			equal(p, "further requests", r.discord.Requests(discordtest.AnyRoute)-before, 0)
		})
	}
}

func TestARaceGoesOnIfTheBotMayNotEditItsReplies(t *testing.T) {
	t.Parallel()
	r := patientRig(t, discordtest.Options{NoChannelEditsOfReplies: true})
	r.stock(1)
	race := r.player("one").startsRace()
	p := r.player("two").looking(race).press("Join")
	r.tick(5 * time.Second)
	p.latest(race).reads(p.name()).button("Refresh")
	equal(p, "races with no message", r.racesWithNoMessage(), 0)
}
