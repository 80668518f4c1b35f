package modes

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
	"spiderbot/storage/upkeep"
)

func TestASolutionThatIsShownEarlyEndsTheRanking(t *testing.T) {
	c := newClub(t).stock(2).setUp(daily.Change{})
	post, _ := c.post()
	peeker, friend := c.member("peeker").daily(), c.member("friend").daily()
	c.clock = post.Day.ClosesAt.Add(-10 * time.Second)
	solution, _, err := c.replica(20*time.Second, 1).Contests.Solution(t.Context(), peeker.who, post.Day.ID, true)
	must(t, err)
	peeker.sees(c.Games.TakeOver(t.Context(), peeker.who, peeker.game.Ref, solution, play.MaxLog))
	friend.plays(winning)
	equal(t, "players in the standings", c.playersIn(calendar.DayNumber(1)), 0)
}

func TestARestoreEndsTheRankingOfWhatWasOpen(t *testing.T) {
	storagetest.SQLiteOnly(t)
	c := newClub(t).stock(2).setUp(daily.Change{})
	m, backup := c.member("a").daily().plays(winning[:1]), filepath.Join(t.TempDir(), "spider.db")
	r := m.startsRace(race.Order{})
	c.member("rival").joins(r)
	must(t, upkeep.Backup(t.Context(), m.joins(r).plays(winning[:1]).path, backup))
	c.open(backup)
	c.store.SkipUsedIDs(c.Games.Now)
	m.joins(r).plays(winning[1:]).daily().plays(winning[1:])
	c.member("newcomer").wins(0)
	standings := c.leaderboard(calendar.Today).Entries
	equal(t, "the day's players", standings.PlayerIDs(), []string{"a"})
	equal(t, "the moves that ranked", []int{standings.Rows[0].Row.Moves, c.race(r).Standings.Rows[0].Row.Moves}, []int{1, 1})
	equal(t, "the race's end", c.race(r).Record.End, race.CutShort)
	equal(t, "its winners", winners(c.race(r)), nil)
}

// world is a club in which anything can happen. It keeps its own record of what
// players have seen, which a restore does not take back.
type world struct {
	*club
	random   *rand.Rand
	replicas [2]*Set
	players  []*member
	backup   string
	restores int
	puzzles  int // how many of the stored ones have been put in the pool
	races    []int64

	spared    map[string]bool        // the shuffles that have been put in the pool
	dealtTo   map[string]int64       // the contest that had each shuffle
	metPuzzle map[string]bool        // by player and cards
	setFor    map[string][2]int      // the restore and the day for which each puzzle was set
	shown     map[string]bool        // the shuffles whose solution has been shown
	seen      map[[2]string]play.Ref // how far each player has got in each shuffle
	results   map[string][]string    // how each race and each week ended

	happened  *sync.Map // the things that the rule is about, so that no run is empty
	rareSteps int
}

// TestARankedResultIsEarned holds the rule of fair play that package contest states.
func TestARankedResultIsEarned(t *testing.T) {
	seeds, steps := 3, 130
	if long {
		seeds, steps = 12, 250
	}
	required := []string{"ranked move", "race won", "solution", "puzzle solved", "deletion", "removal", "removal from a day", "zone"}
	if !storagetest.OnPostgres() {
		required = append(required, "restore")
	}
	var happened sync.Map
	t.Cleanup(func() {
		for _, thing := range required {
			if _, ok := happened.Load(thing); !ok {
				t.Errorf("no run had a %s", thing)
			}
		}
	})
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := &world{
				club: newClub(t), random: rand.New(rand.NewPCG(seed, 7)), spared: map[string]bool{}, dealtTo: map[string]int64{}, setFor: map[string][2]int{}, metPuzzle: map[string]bool{},
				shown: map[string]bool{}, seen: map[[2]string]play.Ref{}, results: map[string][]string{}, happened: &happened,
			}
			w.start()
			w.setUp(daily.Change{})
			w.refill()
			w.players = w.members(4)
			kinds := []func(*member){
				w.playDaily, w.playDaily, w.playDaily, w.playRace, w.playRace, w.playRace, w.playRace, w.playOn, w.playOn, w.playPuzzle,
				w.startRace, w.closeRace, w.peek, w.wait, w.wait, w.rarely,
			}
			for step := 0; step < steps && !t.Failed(); step++ {
				w.Set = w.replicas[w.random.IntN(2)]
				pick(w, kinds)(pick(w, w.players))
				w.Set = w.replicas[0]
				w.check()
				w.refill()
			}
		})
	}
}

func pick[T any](w *world, from []T) T { return from[w.random.IntN(len(from))] }

// start begins a run of the bot, as two replicas whose clocks differ.
func (w *world) start() {
	w.store.SkipUsedIDs(func() time.Time { return w.clock })
	w.replicas = [2]*Set{w.replica(0, w.random.Uint64()), w.replica(20*time.Second, w.random.Uint64())}
	w.Set = w.replicas[0]
	w.refillDeals()
}

// refill keeps deals and a puzzle in the pools.
func (w *world) refill() {
	w.refillDeals()
	var spare int
	w.read(func(tx *storage.Tx) (err error) {
		spare, err = tx.SparePuzzles(engine.Beginner, int(puzzle.Medium), true)
		return err
	})
	if spare == 0 && w.puzzles < len(puzzles) {
		w.stockDayPuzzle(w.puzzles)
		w.puzzles++
	}
}

func (w *world) refillDeals() {
	for _, g := range engine.Grades() {
		var spare int
		w.read(func(tx *storage.Tx) (err error) {
			spare, err = tx.Spares(storage.Pool{Difficulty: engine.Beginner, Grade: g})
			return err
		})
		if spare == 0 {
			w.addSpare(g)
		}
	}
}

// addSpare adds a new deal to the pool without solving one. It is deal 1 with its
// six short columns in another order, and the winning line changed to match.
func (w *world) addSpare(g engine.Grade) {
	one := dealOne()
	var deal storage.Deal
	for deal.Cards == "" || w.spared[deal.Cards] {
		cards, line, moved := one, slices.Clone(winning), []int{0, 1, 2, 3}
		for _, short := range w.random.Perm(6) {
			moved = append(moved, 4+short)
		}
		for _, row := range []int{0, 10, 20, 30, 40, 54, 64, 74, 84, 94} {
			for from, to := range moved {
				cards[row+to] = one[row+from]
			}
		}
		for i, a := range line {
			line[i].From, line[i].To = engine.Column(moved[a.From]), engine.Column(moved[a.To])
		}
		deal = certified(cards, line)
	}
	deal.Spare, deal.Grade, w.spared[deal.Cards] = true, g, true
	w.write(func(tx *storage.Tx) error { return tx.PutDeal(new(deal)) })
}

// allowed fails on anything but a refusal.
func (w *world) allowed(err error) bool {
	w.t.Helper()
	if !isA[play.Refusal](err) && !isA[*queue.Allowance](err) {
		must(w.t, err)
	}
	return err == nil
}

func (w *world) dealOf(id int64) (deal storage.Deal) {
	w.read(func(tx *storage.Tx) error {
		c, err := tx.Contest(id)
		if err == nil {
			deal, err = tx.Deal(c.Deal)
		}
		return err
	})
	return deal
}

func (w *world) playDaily(m *member) {
	if game, err := w.Dailies.Play(w.t.Context(), m.who); w.allowed(err) {
		w.play(m, game)
	}
}

// latestRace returns one of the last two races, or zero.
func (w *world) latestRace() int64 {
	races := append([]int64{0}, w.races...)
	return pick(w, races[max(len(races)-2, 0):])
}

func (w *world) playRace(m *member) {
	if game, err := w.Races.Join(w.t.Context(), m.who, w.latestRace()); w.allowed(err) {
		w.play(m, game)
	}
}

func (w *world) playOn(m *member) {
	if game, err := w.Games.Game(w.t.Context(), m.who, m.game.ID); w.allowed(err) {
		w.play(m, game)
	}
}

// play plays some more of the winning line, and checks that this ranks only if it should.
func (w *world) play(m *member, game play.Game) {
	was := contest.Of(game)
	deal := w.dealOf(was.Contest.ID)
	if first, dealt := w.dealtTo[deal.Cards]; dealt && first != was.Contest.ID {
		w.t.Errorf("contests %d and %d have the same cards", first, was.Contest.ID)
	}
	key := [2]string{m.who.Player, deal.Cards}
	w.dealtTo[deal.Cards], m.game = was.Contest.ID, game
	if game.Status != play.Playing {
		return
	}
	line := lineOf(deal.Line)[game.Revision:]
	m.plays(line[:min(pick(w, []int{1, 5, 50, play.MaxLog}), len(line))])
	if entry := contest.Of(m.game).Entry; entry.Listed && entry.Moves > was.Entry.Moves {
		w.happened.Store("ranked move", true)
		if before, met := w.seen[key]; w.shown[deal.Cards] || game.Assisted || met && before != game.Ref {
			w.t.Errorf("%s ranks in game %v, having got to %v before; solution shown: %t", m.who.Player, game.Ref, before, w.shown[deal.Cards])
		}
	}
	w.seen[key] = m.game.Ref
}

// playPuzzle plays the solution of the day's puzzle, sometimes after asking to see it. A
// puzzle is set once, is not solved by one who was shown it, and earns its points once.
func (w *world) playPuzzle(m *member) {
	p := m.gets(w.Puzzles.OfTheDay(w.t.Context(), m.who))
	var set storage.Puzzle
	w.read(func(tx *storage.Tx) error {
		attempt, err := tx.PuzzleAttempt(p.Ref.ID)
		if err == nil {
			set, err = tx.Puzzle(attempt.Puzzle)
		}
		return err
	})
	occasion := [2]int{w.restores, p.Day}
	if first, before := w.setFor[set.Cards]; before && first != occasion {
		w.t.Errorf("puzzle %d is set for restore and day %v, and for %v", set.ID, first, occasion)
	}
	if w.setFor[set.Cards] = occasion; p.Solved {
		return
	}
	if w.random.IntN(3) == 0 {
		p = m.gets(w.Puzzles.Show(w.t.Context(), m.who, p.Ref))
	}
	after := m.tries(p, lineOf(set.Solution)...)
	solved := after.Solved
	equal(w.t, "solved", solved, p.Solution == nil)
	met := m.who.Player + set.Cards
	if after.Points > 0 && w.metPuzzle[met] {
		w.t.Errorf("%s earns points for puzzle %d, which they had met", m.who.Player, set.ID)
	}
	w.metPuzzle[met] = true
	if solved {
		w.happened.Store("puzzle solved", true)
	}
}

func (w *world) startRace(m *member) {
	order := race.Order{Length: pick(w, []time.Duration{time.Hour, 3 * oneDay}), Opponent: pick(w, []string{"", "", pick(w, w.players).who.Player})}
	if r, err := w.Races.Start(w.t.Context(), m.who, order); w.allowed(err) {
		must(w.t, w.Races.Posted(w.t.Context(), r, "message"))
		w.races = append(w.races, r.Contest.ID)
	}
}

func (w *world) closeRace(m *member) {
	w.allowed(errOf(w.Races.Close(w.t.Context(), m.who, w.latestRace())))
}

// peek asks for the solution of the latest daily or race, which may be a moment from its close.
func (w *world) peek(m *member) {
	days := w.days()
	day := days[len(days)-1].Day
	if w.random.IntN(2) == 0 {
		w.clock = calendar.Latest(w.clock, day.ClosesAt.Add(-10*time.Second))
	}
	id := pick(w, []int64{day.ID, w.latestRace()})
	if _, _, err := w.Contests.Solution(w.t.Context(), m.who, id, true); w.allowed(err) {
		w.shown[w.dealOf(id).Cards] = true
		w.happened.Store("solution", true)
	}
}

func (w *world) wait(*member) {
	w.pass(pick(w, []time.Duration{time.Second, time.Minute, 2 * time.Hour, oneDay}))
	w.post()
	must(w.t, errors.Join(w.Races.SettleDue(w.t.Context()), w.Games.Tidy(w.t.Context())))
}

// rarely takes turns at what seldom happens, so that a run has each.
func (w *world) rarely(m *member) {
	steps := []func(*member){w.delete, w.backUp, w.removeFromDay, w.remove, w.changeZone, w.restore}
	steps[w.rareSteps%len(steps)](m)
	w.rareSteps++
}

func (w *world) delete(m *member) {
	figures := func() (all []int64) {
		for _, day := range w.days() {
			all = append(all, int64(day.Streak))
			for _, e := range day.entries {
				all = append(all, e.Merit)
			}
		}
		return all
	}
	before := figures()
	m.forget()
	equal(w.t, "streaks and standings after a deletion", figures(), before)
	w.wantInNoStandings(m)
	for _, winners := range w.results {
		if i := slices.Index(winners, m.who.Player); i >= 0 {
			winners[i] = "deleted"
		}
	}
	w.happened.Store("deletion", true)
}

func (w *world) remove(m *member) {
	if w.allowed(w.Contests.RemovePlayer(w.t.Context(), clubID, m.who.Player)) {
		w.happened.Store("removal", true)
	}
	w.wantInNoStandings(m)
	maps.DeleteFunc(w.results, func(_ string, winners []string) bool { return slices.Contains(winners, m.who.Player) })
}

// removeFromDay removes the leader of one day, who may have deleted their data, and nothing else.
func (w *world) removeFromDay(*member) {
	want := w.days()
	played := slices.DeleteFunc(slices.Clone(want), func(d playedDay) bool { return len(d.entries) == 0 })
	if len(played) == 0 {
		return
	}
	day := pick(w, played)
	player := day.entries[0].Player
	must(w.t, errOf(w.Dailies.RemoveEntry(w.t.Context(), clubID, player, calendar.DayNumber(day.Number))))
	for i, after := range w.days() {
		if after.ID == day.ID {
			want[i].entries = day.entries[1:]
		}
		equal(w.t, "a day's entries after a removal", slices.Equal(after.entries, want[i].entries), true)
	}
	maps.DeleteFunc(w.results, func(what string, winners []string) bool {
		return !strings.HasPrefix(what, "race") && slices.Contains(winners, shown(player))
	})
	w.happened.Store("removal from a day", true)
}

func (w *world) wantInNoStandings(m *member) {
	id := "player_id = '" + m.who.Player + "'"
	equal(w.t, "rows in standings", w.count("(SELECT 1 FROM entries WHERE listed = 1 AND "+id+" UNION SELECT 1 FROM totals WHERE "+id+") AS listed"), 0)
}

func (w *world) changeZone(*member) {
	w.setUp(daily.Change{Zone: pick(w, []string{"Pacific/Kiritimati", "Australia/Sydney", "UTC", "America/Los_Angeles"}), Minute: new(w.random.IntN(24 * 60))})
	w.happened.Store("zone", true)
}

// backUp leaves spares in the backup, which players then get to see.
func (w *world) backUp(m *member) {
	if storagetest.OnPostgres() {
		return
	}
	w.playDaily(m) // A day that has been entered keeps its cards after a restore.
	w.backup = filepath.Join(w.t.TempDir(), "spider.db")
	must(w.t, upkeep.Backup(w.t.Context(), w.path, w.backup))
}

func (w *world) restore(*member) {
	if storagetest.OnPostgres() {
		return
	}
	w.open(w.backup)
	w.start()
	w.post()
	w.restores++
	clear(w.results)
	for _, m := range w.players {
		w.playDaily(m)
		w.playRace(m)
	}
	w.happened.Store("restore", true)
}

// playedDay is a day with its listed entries, the best first.
type playedDay struct {
	daily.Day
	entries []contest.Entry
}

func (w *world) days() (days []playedDay) {
	w.read(func(tx *storage.Tx) error {
		all, err := tx.DailiesFrom(clubID, 0)
		for i := 0; i < len(all) && err == nil; i++ {
			days = append(days, playedDay{Day: all[i]})
			days[i].entries, err = tx.Leaders(all[i].ID, 100)
		}
		return err
	})
	return days
}

// check holds what is true after every step.
func (w *world) check() {
	points, lastDate := map[string]int64{}, 0
	for _, day := range w.days() {
		if day.Date <= lastDate {
			w.t.Errorf("daily %d is dated %v, and the one before it %v", day.Number, calendar.Midnight(day.Date), calendar.Midnight(lastDate))
		}
		lastDate = day.Date
		for _, e := range day.entries {
			points[e.Player] += int64(e.Points)
		}
		w.read(func(tx *storage.Tx) error {
			stored, err := tx.NumberedDaily(clubID, day.Number)
			if err != nil {
				return err
			}
			solvers, err := tx.ListedPuzzleEntries(stored.ID)
			for _, e := range solvers {
				points[e.Player] += int64(e.Points)
			}
			return err
		})
	}
	maps.DeleteFunc(points, func(player string, _ int64) bool { return storage.IsDeleted(player) })
	totals := map[string]int64{}
	for _, row := range w.leaderboard(calendar.AllTime).Totals.Rows {
		totals[row.Row.Player] = row.Row.Points
	}
	equal(w.t, "all-time points", totals, points)

	for _, p := range podiums(w.hallOfFame().Seasons) {
		w.wantSameResult(fmt.Sprint("the season from ", p.starts, ", monthly: ", p.monthly), slices.Collect(maps.Keys(p.ranks)))
	}
	for _, id := range w.races[max(len(w.races)-4, 0):] {
		if r, err := w.Races.Race(w.t.Context(), play.Actor{Place: clubID}, id, 0); w.allowed(err) && r.Record.Decided {
			w.happened.Store("race won", true)
			if first := r.Standings.Rows[0].Row; first.Merit == 0 || r.Record.End != "" && !first.Done {
				w.t.Errorf("race %d, which ended %q, crowns %+v", id, r.Record.End, first)
			}
			w.wantSameResult(fmt.Sprint("race ", id), winners(r))
		}
	}
}

// wantSameResult fails if something that has crowned its winners has others now.
func (w *world) wantSameResult(what string, winners []string) {
	for i, player := range winners {
		winners[i] = shown(player)
	}
	if before, crowned := w.results[what]; crowned {
		equal(w.t, "the winners of "+what, slices.Sorted(slices.Values(winners)), slices.Sorted(slices.Values(before)))
	}
	w.results[what] = winners
}
