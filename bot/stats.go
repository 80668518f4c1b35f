package bot

import (
	"cmp"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/render"
)

func (r *request) stats() (discord.Reply, error) {
	named, _ := r.in.User(optionPlayer)
	return r.showStats(cmp.Or(named.ID, r.who.Player), "")
}

func (r *request) showStats(player, note string) (discord.Reply, error) {
	stats, err := r.play.Stats(r.ctx, player)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := r.page(say.Lines(note, say.Stats(player, stats)), row(plain(say.Reset, doAskReset).onlyIf(player == r.who.Player)))
	settings, err := r.play.Settings(r.ctx, r.who)
	if err != nil || settings.TextBoard {
		return reply, err
	}
	var card []byte
	err = r.play.InTurn(r.ctx, r.who, func() (err error) {
		card, err = render.StatsCard(statsCard(stats), styleOf(settings))
		return err
	})
	if errors.Is(err, play.ErrBusy) || errors.Is(err, play.ErrWorking) {
		return reply, nil // The text has every figure.
	}
	reply.Message.File = &discord.File{Name: "statistics.png", ContentType: "image/png", Description: say.StatsAlt, Data: card}
	reply.Message.WithoutFile = reply.Message.Content
	return reply, err
}

func statsCard(stats play.Stats) render.Stats {
	card := render.Stats{Title: say.StatsTitle, DailyStreak: stats.Streak, BestDailyStreak: stats.BestStreak}
	for _, l := range stats.Levels {
		level := render.LevelStats{
			Difficulty: l.Difficulty, Played: l.Played(), Won: l.Won, Lost: l.Lost, AssistedWins: l.AssistedWins,
			HighScore: l.HighScore, FewestMoves: l.FewestMoves, HasRecord: l.FewestMoves > 0,
			Streak: l.Streak, LongestWinning: l.LongestWinning, LongestLosing: l.LongestLosing,
		}
		for _, result := range l.Recent {
			level.Recent = append(level.Recent, render.Outcome{Score: result.Score, Won: result.Won})
		}
		card.Levels = append(card.Levels, level)
	}
	return card
}

func (r *request) askReset() (discord.Reply, error) {
	return r.page(say.AskReset, row(plain(say.Cancel, doStats).styled(discord.Primary), plain(say.ReallyReset, doReset).styled(discord.Danger))), nil
}

func (r *request) reset() (discord.Reply, error) {
	if err := r.play.ResetStats(r.ctx, r.who); err != nil {
		return discord.Reply{}, err
	}
	return r.showStats(r.who.Player, say.WasReset)
}
