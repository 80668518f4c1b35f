package bot

import (
	"cmp"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/render"
)

func (r *request) self() discord.User { return discord.User{ID: r.who.Player, Name: r.who.Name} }

func (r *request) stats() (discord.Reply, error) {
	named, _ := r.in.User(optionPlayer)
	return r.showStats(cmp.Or(named, r.self()), "")
}

func (r *request) showStats(player discord.User, note string) (discord.Reply, error) {
	m, err := r.statsMessage(player, note)
	own := player.ID == r.who.Player
	reset := plain(r.say(say.Reset), doAskReset).onlyIf(own)
	rows := []discord.Row{row(reset)}
	if own && r.who.Server != "" {
		rows, _ = r.keepClear([]discord.Row{row(plain(r.say(say.PostPage), doPostStats).icon(iconShare))}, []button{reset})
	}
	reply := r.page(m.Content, rows...)
	reply.Message.File, reply.Message.WithoutFile = m.File, m.WithoutFile
	return reply, err
}

// postStats posts the player's own statistics for all to see.
func (r *request) postStats() (discord.Reply, error) { return r.publish(r.statsMessage(r.self(), "")) }

func (r *request) statsMessage(player discord.User, note string) (m discord.Message, err error) {
	stats, err := r.play.Stats(r.ctx, player.ID)
	if err != nil {
		return m, err
	}
	m.Content = say.Lines(note, r.words.Stats(player, stats))
	settings, err := r.play.Settings(r.ctx, r.who)
	if err != nil || settings.TextBoard {
		return m, err
	}
	var card []byte
	err = r.play.InTurn(r.ctx, r.who, func() (err error) {
		card, err = render.StatsCard(r.statsCard(stats), styleOf(settings))
		return err
	})
	if errors.Is(err, play.ErrBusy) || errors.Is(err, play.ErrWorking) {
		return m, nil // The text has every figure.
	}
	m.File = &discord.File{Name: "statistics.png", ContentType: "image/png", Description: r.say(say.StatsAlt), Data: card}
	m.WithoutFile = m.Content
	return m, err
}

func (r *request) statsCard(stats play.Stats) render.Stats {
	card := render.Stats{Title: r.say(say.StatsTitle), DailyStreak: stats.Streak, BestDailyStreak: stats.BestStreak, Words: r.words.StatsWords()}
	for _, l := range stats.Levels {
		level := render.LevelStats{
			Difficulty: l.Difficulty, Played: l.Played(), Won: l.Won, Lost: l.Lost, AssistedWins: l.AssistedWins, Unfinished: l.Unfinished,
			HighScore: l.HighScore, FewestMoves: l.FewestMoves, HasRecord: l.FewestMoves > 0,
			Streak: l.Streak, LongestWinning: l.LongestWinning, LongestLosing: l.LongestLosing,
		}
		for _, result := range l.Recent {
			level.Recent = append(level.Recent, render.Outcome{Score: result.Score, Won: result.Won, Assisted: result.Assisted})
		}
		card.Levels = append(card.Levels, level)
	}
	return card
}

func (r *request) askReset() (discord.Reply, error) {
	return r.askOnPage(question{
		text: r.say(say.AskReset), yes: []button{plain(r.say(say.ReallyReset), doReset)}, back: plain(r.say(say.Cancel), doStats),
	}), nil
}

func (r *request) reset() (discord.Reply, error) {
	if err := r.play.ResetStats(r.ctx, r.who); err != nil {
		return discord.Reply{}, err
	}
	return r.showStats(r.self(), r.say(say.WasReset))
}
