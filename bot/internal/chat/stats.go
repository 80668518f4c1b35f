package chat

import (
	"cmp"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play/modes"
	"spiderbot/bot/internal/queue"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/render"
)

const (
	doStats     widget.Verb = "stats"
	doPostStats widget.Verb = "stats!"
	doAskReset  widget.Verb = "reset"
	doReset     widget.Verb = "reset!"
)

var statsRoutes = []route{
	{verb: doStats, run: pressStats, reply: asPage, harmless: true},
	{verb: doPostStats, run: postStats, reply: newPublic},
	{verb: doAskReset, run: askReset, harmless: true},
	{verb: doReset, run: resetStats},
}

func selfOf(r *request) discord.User { return discord.User{ID: r.who.Player, Name: r.who.Name} }

func pressStats(r *request) (discord.Reply, error) {
	named, _ := r.in.User(optionPlayer)
	return showStats(r, cmp.Or(named, selfOf(r)), "")
}

func showStats(r *request, player discord.User, note string) (discord.Reply, error) {
	m, err := statsMessage(r, player, note)
	own := player.ID == r.who.Player
	reply := r.page(m.Content, widget.RowOf(
		widget.Plain(r.say(say.PostPage), doPostStats).Icon(widget.IconShare).OnlyIf(own && r.who.Place != ""), widget.Plain(r.say(say.Reset), doAskReset).OnlyIf(own)))
	reply.Message.File, reply.Message.WithoutFile = m.File, m.WithoutFile
	return reply, err
}

// postStats posts the player's own statistics for all to see.
func postStats(r *request) (discord.Reply, error) { return r.publish(statsMessage(r, selfOf(r), "")) }

func statsMessage(r *request, player discord.User, note string) (m discord.Message, err error) {
	stats, err := r.modes.Stats(r.ctx, player.ID)
	if err != nil {
		return m, err
	}
	head, figures := say.Lines(note, r.words.StatsHead(player.ID, player.Name, stats)), r.words.StatsFigures(stats)
	m.Content = say.Lines(head, figures)
	settings, err := r.games.Settings(r.ctx, r.who)
	if err != nil || settings.TextBoard {
		return m, err
	}
	var card []byte
	err = r.games.InTurn(r.ctx, r.who, func() (err error) {
		card, err = render.StatsCard(statsCard(r, stats), styleOf(settings))
		return err
	})
	if errors.Is(err, queue.ErrBusy) || errors.Is(err, queue.ErrWorking) {
		return m, nil // The text has every figure.
	}
	m.File = &discord.File{Name: "statistics.png", ContentType: "image/png", Description: say.Plain(figures), Data: card}
	m.Content, m.WithoutFile = head, m.Content
	return m, err
}

func statsCard(r *request, stats modes.Stats) render.Stats {
	card := render.Stats{Title: r.say(say.StatsTitle), DailyStreak: stats.Streak.Days, BestDailyStreak: stats.Streak.Best, Words: r.words.StatsWords()}
	for _, l := range stats.Levels {
		level := render.LevelStats{
			Difficulty: l.Totals.Difficulty, Played: l.Played(), Won: l.Totals.Won, Lost: l.Totals.Lost, AssistedWins: l.Totals.AssistedWins, Unfinished: l.Unfinished,
			HighScore: l.Totals.HighScore, FewestMoves: l.Totals.FewestMoves, HasRecord: l.Totals.FewestMoves > 0,
			Streak: l.Totals.Streak, LongestWinning: l.Totals.LongestWinning, LongestLosing: l.Totals.LongestLosing,
		}
		for _, result := range l.Recent {
			level.Recent = append(level.Recent, render.Outcome{Score: result.Score, Won: result.Won, Assisted: result.Assisted})
		}
		card.Levels = append(card.Levels, level)
	}
	return card
}

func askReset(r *request) (discord.Reply, error) {
	return r.askOnPage(doStats, r.say(say.AskReset), widget.Plain(r.say(say.ReallyReset), doReset)), nil
}

func resetStats(r *request) (discord.Reply, error) {
	if err := r.games.ResetStats(r.ctx, r.who); err != nil {
		return discord.Reply{}, err
	}
	return showStats(r, selfOf(r), r.say(say.WasReset))
}
