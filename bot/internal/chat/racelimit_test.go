package chat

import (
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func (p *player) startsLongRaces(n int) (races []discordtest.Message) {
	for range n {
		races = append(races, p.startsRace(discordtest.Int("minutes", 3*24*60)))
	}
	return races
}

func TestADeletedRaceHoldsNoPlace(t *testing.T) {
	r := newRig(t)
	r.channel.SetBotPermissions(withHistory)
	starter, other := r.player("one"), r.player("two")
	races := append(starter.startsLongRaces(3), other.startsLongRaces(2)...)
	starter.run("spider race").reads("You have 3 races open")
	other.run("spider race").reads("This channel has 5 races open")
	for _, race := range races {
		r.discord.DeleteMessage(race.ID)
	}
	other.startsLongRaces(3)
	starter.startsLongRaces(2)
}

func TestTheRefusalOfARaceOffersToCloseThoseInTheWay(t *testing.T) {
	r := newRig(t)
	starter, other := r.player("one"), r.player("two")
	races := append(starter.startsLongRaces(3), other.startsLongRaces(2)...)
	other.run("spider race").reads("**5.**")
	equal(other, "another's race can be closed", other.offers("Close 1"), false)
	equal(other, "their own can", other.offers("Close 4"), true)

	away := starter.at(r.discord.AddGuild("Elsewhere").AddChannel("general"))
	away.run("spider race").reads("**3.**", r.channel.ID).press("Close 2", "Yes").reads("closed").startsRace()
	other.awaitsPodium(races[1]).reads("Nobody joined")
}

func TestAnEarlyCloseSaysWhyNobodyWon(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	starter := r.player("one")
	race := starter.startsRace()
	_, line := easy(t, 1)
	starter.press("Join").tap(line[0])
	r.player("two").looking(race).press("Join")
	starter.looking(race).press("Close").reads("only someone who has reached the goal").press("Yes")
	starter.awaitsPodium(race).reads("closed before anyone reached the goal").readsNo("wins", "🥇")
}

func TestTheWinnerOfADuelStillWinsWhenTheLoserDeletesTheirData(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	winner, loser := r.player("one"), r.player("two")
	duel := winner.startsRace(discordtest.UserArg("opponent", loser.user))
	winner.press("Join").firstRun()
	loser.looking(duel).press("Join").types("deal").press("More", "Give up", "Yes").run("spider privacy").press("Delete", "Yes")
	r.tick(time.Minute)
	winner.latest(duel).reads(winner.name()+" wins!", "Deleted player").readsNo(loser.name(), loser.user.ID)
	equal(loser, "traces", r.traces(loser.user.ID), 0)
}
