package say

// HelpPage is one page of the help.
type HelpPage struct{ Title, Text string }

// HelpPages returns the help, in reading order.
func (p Printer) HelpPages() []HelpPage {
	return []HelpPage{
		{p.text("help.rulesTitle", "Rules"), p.text("help.rules", "## How to play Spider\n"+
			"**The goal** is to build eight runs from King down to Ace, each in one suit. A finished run leaves the table.\n\n"+
			"**Moving.** The ten columns are a to j. A column's last card can go on a card one rank higher, of any suit: "+
			"`7♥` goes on `8♥` or `8♠`. Anything can go into an empty column.\n\n"+
			"**Runs.** Cards that count down in one suit, such as `7♥ 6♥ 5♥`, move together. Mixed suits do not, so build in suit when you can.\n\n"+
			"**Face-down cards** turn up when you uncover them.\n\n"+
			"**Dealing.** When no move helps, Deal puts a new card on every column. There are five deals, and no column may be empty for one.\n\n"+
			"**The score** starts at 500. A move or an undo costs 1, and a finished run earns 100.\n\n"+
			"**Difficulty.** Beginner has one suit, Intermediate two and Advanced four.\n\n"+
			"**To play**, tap Play below, then tap moves such as **c→f** (from column c to column f). "+
			"Turn up cards, work for an empty column, and tap Hint when in doubt.")},
		{p.text("help.controlsTitle", "Controls"), p.text("help.controls", "## The controls\n"+
			"**c→f** moves from column c to column f. The first two rows hold each column's best move, and the third the next best. "+
			"Blue moves match the suit.\n\n"+
			"**Pick** reaches every other move: tap a column, then its destination.\n\n"+
			"**Undo** goes back as far as the last deal or finished run.\n\n"+
			"**Hint** draws up to five good moves. It sees only what you see, and costs nothing.\n\n"+
			"**Deal** deals a row, and shows how many are left.\n\n"+
			"**Finish** appears when the rest is sure, and plays it.\n\n"+
			"**Play** starts a new game. **More** has the settings, the solver and Give up.\n\n"+
			"On the table, bright cards move together and dim ones are stuck under them.\n\n"+
			"**Typing.** `/spider move` takes one move or many: `cf`, `c to f`, `cf3` (three cards into an empty column), `deal`, `undo`.\n\n"+
			"Only you see your board. If it goes away, `/spider resume` brings it back: every move is saved.")},
		{p.text("help.winningTitle", "Winning Deals"), p.text("help.winning", "## ⭐ Winning Deals\n"+
			"A **Winning Deal** has been solved, so it can certainly be won. Its **par** is the number of moves that the solver took. "+
			"A **Random Shuffle** comes with no promise.\n\n"+
			"Every deal has a number, so a friend can play the same cards by giving `/spider new` its difficulty and number. The ⭐ button shows the best scores on it here.\n\n"+
			"**Show Me How To Win** steps through a win, and lets you take over at any point. **Can I still win?** checks your position, "+
			"and can take you back to one that wins. Both look at the hidden cards, so they make you **assisted** on that deal.\n\n"+
			"A game in which you have used Unrestricted Deal or Undo is **relaxed**. Relaxed and assisted games set no records.\n\n"+
			"Giving up, or replacing a game that you have begun, is a loss. Leaving one alone is not. See `/spider stats`.")},
		{p.text("help.dailyTitle", "The daily"), p.text("help.daily", "## 📅 The daily\n"+
			"`/spider daily` deals everyone in this server the same Winning Deal, new each day. It leaves your own game alone.\n\n"+
			"Only your **first attempt** ranks, under the standard rules and with a few hints: the Hint button shows how many are left. "+
			"Winners rank by score, then by fewer hints; the rest by finished runs, then by cards turned up. "+
			"Time does not count. The solver stays locked until the day closes.\n\n"+
			"Make a move every day to keep your **streak**. `/spider settings` can remind you before it ends.\n\n"+
			"Each daily earns up to 100 points, and each week and month crowns its champions. `/spider leaderboard` shows them all.\n\n"+
			"Someone with Manage Server can have it posted each day with `/spider-admin daily`.\n\n"+
			"`/spider privacy` shows what is stored about you.")},
	}
}
