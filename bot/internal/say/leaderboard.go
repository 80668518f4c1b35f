package say

import (
	"fmt"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

const dayScoring = "-# Winners rank by score, then by fewer hints; the rest by finished runs. Time does not rank."

// row is a line of a leaderboard. Its place is in bold because Discord would
// renumber a plain "1." as a list, and so undo ties.
func row(place int, who, figures string) string {
	return fmt.Sprintf("**%d.** %s · %s", place, who, figures)
}

// standings lists a page of a board, and the reader's own place. In direct
// messages the other players are strangers, so only the reader is shown.
func standings[T any](b play.Board[T], direct bool, describe func(T) (who, figures string)) string {
	var lines []string
	reader, own := describe(b.Own.Row)
	own = ": " + own
	for _, r := range b.Rows {
		if who, figures := describe(r.Row); !direct {
			lines = append(lines, row(r.Place, player(who), figures))
			if who == reader {
				own = "."
			}
		}
	}
	if b.Own.Place > 0 {
		lines = append(lines, fmt.Sprintf("You are **%s** of %d%s", ordinal(b.Own.Place), b.Players, own))
	}
	return Lines(lines...)
}

// withOwnPlace is standings for one reader, who is told if they are not on it.
func withOwnPlace[T any](b play.Board[T], direct bool, describe func(T) (who, figures string)) string {
	switch {
	case b.Players == 0:
		return "Nobody is on this board yet."
	case b.Own.Place == 0:
		return Lines(standings(b, direct, describe), fmt.Sprintf("You are not among its %s.", count(b.Players, "player")))
	}
	return standings(b, direct, describe)
}

func entry(e play.Entry) (who, figures string) {
	result := fmt.Sprintf("%d of %d runs", e.Runs, engine.RunsToWin)
	if e.Won {
		result = fmt.Sprintf("won with **%d**", e.Score)
	}
	return e.Player, dotted(result, when(e.Won, count(e.Hints, "hint")), clock(e.PlayedFor))
}

func total(t play.Total) (who, figures string) {
	return t.Player, dotted("**"+count(int(t.Points), "point")+"**", count(t.Days, "day"), count(t.Wins, "win"))
}

func best(b play.Best) (who, figures string) {
	return b.Player, dotted(fmt.Sprintf("**%d**", b.Score), count(b.Moves, "move"), clock(b.PlayedFor))
}

// Standings is a page of a leaderboard.
func Standings(b play.Leaderboard, direct bool) string {
	head := "**🏆 " + Period(b.Period) + "**"
	page := func(page, pages int) string {
		return when(pages > 1 && !direct, fmt.Sprintf("page %d of %d", page+1, pages))
	}
	switch {
	case b.Daily == 0:
		return Lines(head, "Nobody played a daily here yesterday.")
	case b.Period.OneDay():
		return Lines(dotted(head, fmt.Sprintf("Daily %d", b.Daily), when(b.Period == play.Today, "closes "+soon(b.Closes)),
			page(b.Day.Page, b.Day.Pages)), withOwnPlace(b.Day, direct, entry), dayScoring)
	}
	return Lines(dotted(head, page(b.Totals.Page, b.Totals.Pages)), withOwnPlace(b.Totals, direct, total),
		fmt.Sprintf("-# Each daily earns up to 100 points: %d for playing, %d for each run, and %d for a win at par or better "+
			"(with more moves, %[3]d × par ÷ moves). Weeks start on Monday.", play.PointsForPlaying, play.PointsPerRun, play.PointsForWinning))
}

// Star is the Winning Deal display, as seen from a server, or from direct
// messages if that is empty.
func Star(s play.Star, server string) string {
	g, direct := s.Game, server == ""
	if g.Daily != 0 {
		board := "Its standings show only where it was dealt."
		if g.Server == server {
			board = Lines(withOwnPlace(s.Standings, direct, entry), dayScoring)
		}
		state := "closed "
		if g.Locked {
			state = "closes "
		}
		return Lines(dotted(fmt.Sprintf("**⭐ Daily %d**", g.Daily), fmt.Sprintf("par %d", g.Par), state+soon(g.Closes)), board)
	}
	own := "Your play: " + count(s.Attempts, "attempt")
	if len(s.Own) > 0 && s.Own[0].Won {
		own += ", best " + result(s.Own[0])
	} else {
		own += ", no win yet"
	}
	board := Lines("**Top scores here**", withOwnPlace(s.Scores, false, best))
	if direct {
		board = "**Your best games**" + when(len(s.Own) == 0, "\nNone has ended yet.")
		for i, r := range s.Own {
			board = Lines(board, fmt.Sprintf("**%d.** %s", i+1, result(r)))
		}
	}
	return Lines(dotted(fmt.Sprintf("**⭐ Winning Deal #%d**", g.Number), g.Difficulty.String(), fmt.Sprintf("par %d", g.Par)),
		fmt.Sprintf("Played by %d%s, won by %d.", s.Played, when(!direct, " here"), s.Won), own, board)
}

func result(r play.Result) string {
	return dotted(fmt.Sprintf("**%d**", r.Score), count(r.Moves, "move"), clock(r.PlayedFor),
		when(!r.Won, "lost"), when(!r.Fair, "relaxed or assisted"))
}

// Post is the daily post. mention is the role to ping, if any.
func Post(p play.Post, mention string) string {
	closes, heading, today := "closes ", "**Today**", "Nobody has played yet. Be the first!"
	if p.Closed {
		closes, heading, today = "closed ", "**Final standings**", "Nobody played."
	}
	if p.Standings.Players > 0 {
		today = Lines(heading, standings(p.Standings, false, entry), others(p.Standings))
	}
	return Lines(fmt.Sprintf("## ⭐ Daily Spider %d", p.Daily),
		dotted(p.Difficulty.String(), fmt.Sprintf("par %d", p.Par), closes+moment(p.Closes)),
		sentences(mention, "The same cards for everyone here, and they can be won. Your first attempt ranks."),
		"\n"+today, when(p.Yesterday != 0, "\n"+yesterday(p)))
}

func others(b play.DayBoard) string {
	return when(b.Players > len(b.Rows), fmt.Sprintf("-# and %d more", b.Players-len(b.Rows)))
}

func yesterday(p play.Post) string {
	var winners []string
	for _, r := range p.Final.Rows {
		if r.Place == 1 && r.Row.Won {
			winners = append(winners, player(r.Row.Player))
		}
	}
	verdict := "nobody won."
	switch {
	case len(winners) > 1 && len(winners) == len(p.Final.Rows) && p.Final.Players > len(winners):
		verdict = "🏆 a tie for first place!" // It may go on past the rows at hand.
	case len(winners) > 0:
		verdict = "🏆 " + list(winners) + when(len(winners) == 1, " is the winner!") + when(len(winners) > 1, " share the win!")
	case p.Final.Players == 0:
		verdict = "nobody played."
	}
	return Lines("**Yesterday**: "+verdict, standings(p.Final, false, entry), others(p.Final),
		when(p.Streak > 0, fmt.Sprintf("🔥 Server streak: %s in a row with a winner.", count(p.Streak, "day"))),
		when(p.Streak == 0, "Server streak: 0 days."+when(!p.Closed, " One win today starts it.")))
}
