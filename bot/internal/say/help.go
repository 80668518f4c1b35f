package say

// HelpChapter is one topic of the help. Each page is short enough for a phone to show whole.
type HelpChapter struct {
	Title string
	Pages []string
}

// NextPage labels the way to a chapter's next page.
func (p Printer) NextPage(next, pages int) string {
	return p.text("help.next", "Next ({{.Page}}/{{.Pages}})", "Page", p.number(next), "Pages", p.number(pages))
}

// Help returns the help, in reading order.
func (p Printer) Help() []HelpChapter {
	return []HelpChapter{
		{p.text("help.rulesTitle", "Rules"), []string{
			p.text("help.rules", "**How to play Spider**\n"+
				"Build eight runs from King down to Ace, each in one suit. A finished run leaves the table.\n"+
				"A column's last card can go on any card one rank higher: `7♥` on `8♥` or `8♠`. Anything can go into an empty column.\n"+
				"Cards that count down in one suit move together. Mixed suits do not, so build in suit when you can."),
			p.text("help.dealing", "**Face-down cards** turn up when you uncover them. Work for that, and for an empty column.\n"+
				"**Deal** when no move helps: it puts a card on every column. There are five deals, and no column may be empty for one.\n"+
				"**The score** starts at 500. A move or an undo costs 1, and a finished run earns 100.\n"+
				"Beginner has one suit, Intermediate two and Advanced four."),
		}},
		{p.text("help.controlsTitle", "Controls"), []string{
			p.text("help.controls", "**The controls**\n"+
				"**c→f** moves from column c to column f. Two rows hold each column's best move, and the third the next best. Blue ones join a suit, and red ones break a run.\n"+
				"**Pick** reaches every other move.\n"+
				"**Undo** goes back as far as the last deal or finished run.\n"+
				"On the table, grey cards are stuck. **Three dots** are the folded middle of a run in one suit."),
			p.text("help.buttons", "**Hint** draws a good move, and the next one each time you press it. It sees only what you see, and costs no points. **Do plan** plays all the moves of a hint.\n"+
				"**Deal** shows how many deals are left.\n"+
				"**Finish** appears when the rest is sure, and plays it.\n"+
				"**Play** starts a new game. **More** has the solver, Give up and the settings, where moves can be labelled by card: `9♠f`."),
			p.text("help.typing", "**Typing.** `/spider move` takes one move or many: `cf`, `c to f`, `cf3` (three cards into an empty column), `deal`, `undo`.\n"+
				"Only you see your board. If it goes away, `/spider resume` brings it back: every move is saved."),
		}},
		{p.text("help.winningTitle", "Winning Deals"), []string{
			p.text("help.winning", "A ⭐ **Winning Deal** has been solved, so it can certainly be won. Its **par** is the number of moves that the solver took. "+
				"A **Random Shuffle** comes with no promise.\n"+
				"Every deal has a number, so a friend can play the same cards by giving `/spider new` its difficulty and number. "+
				"The ⭐ button shows the best scores on it here."),
			p.text("help.grades", "Each Winning Deal has a **grade**: easy, medium or hard among the deals with as many suits, about a third each. "+
				"It tells how far a simple computer player gets, and has not been checked against people.\n"+
				"Choose one under **Play**, or with `/spider new grade:`. The daily rises from easy on Monday to hard at the weekend, unless an admin has set a grade."),
			p.text("help.solver", "**Show Me How To Win** steps through a win, and lets you take over at any point. **Can I still win?** checks your position, "+
				"and can take you back to one that wins. Both look at the hidden cards, so they make you **assisted** on that deal."),
			p.text("help.counts", "A game in which you have used Unrestricted Deal or Unrestricted Undo is **relaxed**. Relaxed and assisted games set no records.\n"+
				"Giving up, or replacing a game that you have begun, is a loss. Leaving one alone is not. See `/spider stats`."),
			p.text("help.coach", "**Review**, on a finished game, charts your chance of winning, and tells your mistakes from your luck. Its accuracy is how much of the odds your average decision kept.\n"+
				"🧩 `/spider puzzle` asks you to finish a run in a few moves. It needs no guessing, and leaves your games alone. "+
				"With `level:daily` it is the day's puzzle, which earns points."),
		}},
		{p.text("help.dailyTitle", "The daily"), []string{
			p.text("help.daily", "📅 `/spider daily` deals everyone here the same Winning Deal, new each day. It leaves your own game alone.\n"+
				"Only your **first attempt** ranks, under the standard rules and with a few hints. "+
				"Winners rank by score, then by fewer hints; the rest by finished runs, then by cards turned up. "+
				"Time does not count. The solver stays locked until the day closes."),
			p.text("help.seasons", "Make a move every day to keep your **streak**. `/spider settings` can remind you before it ends.\n"+
				"Each daily earns up to 100 points, and each week and month crowns its champions: see `/spider leaderboard`.\n"+
				"Someone with Manage Server can have it posted each day with `/spider-admin daily`.\n"+
				"`/spider privacy` shows what is stored about you."),
			p.pointsRule(),
			p.text("help.habit", "🧩 **The day's puzzle** gives you six tries, and no Undo. It earns 30 points at the first try, and 5 fewer at each one after. It keeps your streak too.\n"+
				"📅 **The calendar**, under `/spider stats`, lets you play any earlier daily. That earns no points, but a win without the solver fills its square. "+
				"10 in a month earn bronze, 20 silver, and all of them gold."),
		}},
		{p.text("help.togetherTitle", "Together"), []string{
			p.text("help.races", "🏁 `/spider race` posts a race. Everyone who joins gets the same secret deal and one attempt, and their clock starts when they join.\n"+
				"⚔️ Name an `opponent` to make it a duel. `/spider settings` turns challenges off.\n"+
				"👥 `/spider together` posts one board that anyone in the channel can play. "+
				"A deal, giving up and the solver need its starter, a moderator or a second player."),
		}},
	}
}
