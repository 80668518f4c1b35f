package chat

import (
	"cmp"
	"errors"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play/modes"
	"spiderbot/bot/internal/queue"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/render"
)

const (
	doStats      widget.Verb = "stats"
	doPostStats  widget.Verb = "stats!"
	doRecent     widget.Verb = "recent"
	doPickReview widget.Verb = "recent!" // a menu gives the game as its value
	doAskReset   widget.Verb = "reset"
	doReset      widget.Verb = "reset!"
)

var statsRoutes = []route{
	{verb: doStats, run: pressStats, reply: asPage, harmless: true},
	{verb: doPostStats, run: postStats, reply: newPublic},
	{verb: doRecent, run: showRecent, reply: asPage, harmless: true},
	{verb: doPickReview, run: pickReview, reply: forPlayer},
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
	if !own {
		return r.cardPage(m), err
	}
	return r.cardPage(m,
		widget.RowOf(calendarButton(r).Icon(widget.IconDaily).Styled(discord.Primary), widget.Plain(r.say(say.RecentGames), doRecent)),
		widget.RowOf(widget.Plain(r.say(say.PostPage), doPostStats).Icon(widget.IconShare).OnlyIf(r.who.Place != ""), widget.Plain(r.say(say.Reset), doAskReset))), err
}

// cardPage is a page with the picture that [cardMessage] made.
func (r *request) cardPage(m discord.Message, rows ...widget.Row) discord.Reply {
	reply := r.page(m.Content, rows...)
	reply.Message.File, reply.Message.WithoutFile = m.File, m.WithoutFile
	return reply
}

func showRecent(r *request) (discord.Reply, error) {
	games, err := r.games.RecentGames(r.ctx, r.who)
	var options []discord.SelectOption
	for i, g := range games {
		label, description := r.words.RecentOption(i, g)
		options = append(options, discord.SelectOption{Label: label, Description: description, Value: widget.Numbers(g.ID)})
	}
	var menu widget.Row
	if len(options) > 0 {
		menu = widget.Menu(widget.ID{Verb: doPickReview}, r.say(say.PickReview), options)
	}
	return r.page(r.words.Recent(games), menu, widget.RowOf(widget.Plain(r.say(say.Statistics), doStats))), err
}

func pickReview(r *request) (discord.Reply, error) {
	n, err := widget.ParseNumbers(strings.Join(r.in.Values, ""), 1)
	if err != nil {
		return discord.Reply{}, err
	}
	r.button.Game.ID = n[0]
	return ofPressedGame(withReview(showChart))(r)
}

// postStats posts the player's own statistics for all to see.
func postStats(r *request) (discord.Reply, error) { return r.publish(statsMessage(r, selfOf(r), "")) }

func statsMessage(r *request, player discord.User, note string) (m discord.Message, err error) {
	stats, err := r.modes.Stats(r.ctx, player.ID)
	if err != nil {
		return m, err
	}
	head, figures := say.Lines(note, r.words.StatsHead(player.ID, player.Name, stats)), r.words.StatsFigures(stats)
	return cardMessage(r, "statistics.png", head, figures, func(style render.Style) ([]byte, error) { return render.StatsCard(statsCard(r, stats), style) })
}

// cardMessage shows figures as a picture. They stay text for a player who wants that, and while the bot is busy,
// unless the message has no room for them.
func cardMessage(r *request, file, head, figures string, draw func(render.Style) ([]byte, error)) (m discord.Message, err error) {
	if m.Content = say.Lines(head, figures); say.Length(m.Content) > say.LongestMessage {
		m.Content = head
	}
	settings, err := r.games.Settings(r.ctx, r.who)
	if err != nil || settings.TextBoard {
		return m, err
	}
	var card []byte
	err = r.games.InTurn(r.ctx, r.who, func() (err error) {
		card, err = draw(styleOf(settings))
		return err
	})
	if errors.Is(err, queue.ErrBusy) || errors.Is(err, queue.ErrWorking) {
		return m, nil
	}
	m.File = &discord.File{Name: file, ContentType: "image/png", Description: say.Plain(figures), Data: card}
	m.Content, m.WithoutFile = head, m.Content
	return m, err
}

func statsCard(r *request, stats modes.Stats) render.Stats {
	card := render.Stats{Title: r.say(say.StatsTitle), DailyStreak: stats.Streak.Days, BestDailyStreak: stats.Streak.Best, Words: r.words.StatsWords()}
	z := stats.Puzzles
	card.Puzzles = render.PuzzleStats{Solved: z.Solved, FirstTry: z.FirstTry, Streak: z.Streak, BestStreak: z.BestStreak}
	for _, l := range stats.Levels {
		level := render.LevelStats{
			Difficulty: l.Totals.Difficulty, Played: l.Played(), Won: l.Totals.Won, Lost: l.Totals.Lost, AssistedWins: l.Totals.AssistedWins, Unfinished: l.Unfinished,
			HighScore: l.Totals.HighScore, FewestMoves: l.Totals.FewestMoves, HasRecord: l.Totals.FewestMoves > 0,
			Streak: l.Totals.Streak, LongestWinning: l.Totals.LongestWinning, LongestLosing: l.Totals.LongestLosing,
			BestTime: l.Totals.BestTime, HintlessWins: l.Totals.HintlessWins, Accuracies: l.Accuracies,
		}
		level.AverageScore, level.HasAverage = l.AverageScore()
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
