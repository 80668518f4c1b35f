package play

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// ahead returns a second replica on the club's database, whose clock is that far ahead.
func (c *club) ahead(d time.Duration) *Service {
	return New(c.store, Options{Now: func() time.Time { return c.clock.Add(d) }, Log: c.log})
}

func TestASolutionThatIsShownEarlyEndsTheRanking(t *testing.T) {
	c := newClub(t).stock(2).setUp(DailyChange{})
	post, _ := c.post()
	peeker, friend := c.member("peeker").daily(), c.member("friend").daily()
	c.clock = post.Closes.Add(-10 * time.Second)
	solution, err := c.ahead(20*time.Second).DaySolution(t.Context(), peeker.who, post.Day, true)
	must(t, err)
	peeker.sees(c.TakeOver(t.Context(), peeker.who, peeker.game.Ref, solution, MaxLog))
	friend.plays(c.line())
	equal(t, "players on the board", c.board(DayNumber(1)).Day.Players, 0)
}

// world is a club in which anything can happen, with a witness who forgets
// nothing, not even at a restore.
type world struct {
	*club
	random   *rand.Rand
	replicas [2]*Service
	players  []*member
	backup   string
	races    []int64

	dealtTo map[string]int64    // the contest that had each shuffle
	shown   map[string]bool     // the shuffles whose solution has been shown
	seen    map[[2]string]Ref   // how far each player has got in each shuffle
	results map[string][]string // how each race and each week ended

	happened  *sync.Map // the things that the rule is about, so that no run is empty
	rareSteps int
}

// TestARankedResultIsEarned holds the rule that docs/daily.md states under "Fair play".
func TestARankedResultIsEarned(t *testing.T) {
	seeds := 6
	if testing.Short() {
		seeds = 2
	}
	var happened sync.Map
	t.Cleanup(func() {
		for _, thing := range []string{"ranked move", "race won", "solution", "deletion", "removal", "zone"} {
			if _, ok := happened.Load(thing); !ok {
				t.Errorf("no run had a %s", thing)
			}
		}
	})
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := &world{
				club: newClub(t), random: rand.New(rand.NewPCG(seed, 7)), dealtTo: map[string]int64{}, shown: map[string]bool{},
				seen: map[[2]string]Ref{}, results: map[string][]string{}, happened: &happened,
			}
			w.start(seed)
			w.setUp(DailyChange{})
			w.players = w.members(4)
			steps := []func(*member){
				w.playDaily, w.playDaily, w.playDaily, w.playRace, w.playRace, w.playRace, w.playRace, w.playOn, w.playOn, w.startRace,
				w.closeRace, w.peek, w.wait, w.wait, w.rarely,
			}
			for step := 0; step < 250 && !t.Failed(); step++ {
				w.Service = w.replicas[w.random.IntN(2)]
				pick(w, steps)(pick(w, w.players))
				w.Service = w.replicas[0]
				w.check()
			}
		})
	}
}

func pick[T any](w *world, from []T) T { return from[w.random.IntN(len(from))] }

// start begins a run of the bot, as two replicas with a spare deal or two.
func (w *world) start(seed uint64) {
	w.store.SkipUsedIDs()
	w.replicas = [2]*Service{w.ahead(0), w.ahead(20 * time.Second)}
	for i, s := range w.replicas {
		s.chance.source = rand.NewPCG(seed, w.random.Uint64()+uint64(i))
	}
	w.Service = w.replicas[0]
}

// allowed fails on anything but a refusal.
func (w *world) allowed(err error) bool {
	w.t.Helper()
	if _, refused := errors.AsType[code](err); !refused {
		must(w.t, err)
	}
	return err == nil
}

func (w *world) look(fn func(*storage.Tx) error) {
	w.t.Helper()
	must(w.t, w.store.Read(w.t.Context(), fn))
}

func (w *world) dealOf(contest int64) (deal storage.Deal) {
	w.look(func(tx *storage.Tx) error {
		day, err := tx.Day(contest)
		if err == nil {
			deal, err = tx.Deal(day.Deal)
		}
		return missing(err, nil)
	})
	return deal
}

func (w *world) playDaily(m *member) {
	if game, err := w.Daily(w.t.Context(), m.who); w.allowed(err) {
		w.play(m, game)
	}
}

// latestRace returns one of the last two races, or zero.
func (w *world) latestRace() int64 {
	races := append([]int64{0}, w.races...)
	return pick(w, races[max(len(races)-2, 0):])
}

func (w *world) playRace(m *member) {
	if game, err := w.JoinRace(w.t.Context(), m.who, w.latestRace()); w.allowed(err) {
		w.play(m, game)
	}
}

func (w *world) playOn(m *member) {
	if game, err := w.Game(w.t.Context(), m.who, m.game.ID); w.allowed(err) {
		w.play(m, game)
	}
}

// play plays some more of the winning line, and checks that this ranks only if it should.
func (w *world) play(m *member, game Game) {
	var row storage.Game
	w.look(func(tx *storage.Tx) (err error) {
		row, err = tx.Game(game.ID)
		return err
	})
	deal := w.dealOf(row.Day)
	if first, dealt := w.dealtTo[deal.Cards]; dealt && first != row.Day {
		w.t.Errorf("contests %d and %d have the same cards", first, row.Day)
	}
	key := [2]string{m.who.Player, deal.Cards}
	w.dealtTo[deal.Cards], m.game = row.Day, game
	if game.Status != Playing {
		return
	}
	line := storedPlan(deal.Line)[game.Revision:]
	m.plays(line[:min(pick(w, []int{1, 5, 50, MaxLog}), len(line))])
	if m.game.Entry.Listed && m.game.Entry.Moves > game.Entry.Moves {
		w.happened.Store("ranked move", true)
		if before, met := w.seen[key]; w.shown[deal.Cards] || game.Assisted || met && before != game.Ref {
			w.t.Errorf("%s ranks in game %v, having got to %v before; solution shown: %t", m.who.Player, game.Ref, before, w.shown[deal.Cards])
		}
	}
	w.seen[key] = m.game.Ref
}

func (w *world) startRace(m *member) {
	order := RaceOrder{Length: pick(w, []time.Duration{time.Hour, 3 * oneDay}), Opponent: pick(w, []string{"", "", pick(w, w.players).who.Player})}
	if race, err := w.StartRace(w.t.Context(), m.who, order); w.allowed(err) {
		must(w.t, w.RacePosted(w.t.Context(), race.Contest, "message"))
		w.races = append(w.races, race.Contest)
	}
}

func (w *world) closeRace(m *member) {
	_, err := w.CloseRace(w.t.Context(), m.who, w.latestRace())
	w.allowed(err)
}

// peek asks for the solution of the latest daily or race, which may be a moment from its close.
func (w *world) peek(m *member) {
	var day storage.Day
	w.look(func(tx *storage.Tx) (err error) {
		day, err = tx.LastDay(clubID)
		return err
	})
	if w.random.IntN(2) == 0 {
		w.clock = latest(w.clock, day.ClosesAt.Add(-10*time.Second))
	}
	contest := pick(w, []int64{day.ID, w.latestRace()})
	if _, err := w.DaySolution(w.t.Context(), m.who, contest, true); w.allowed(err) {
		w.shown[w.dealOf(contest).Cards] = true
		w.happened.Store("solution", true)
	}
}

func (w *world) wait(*member) {
	w.pass(pick(w, []time.Duration{time.Second, time.Minute, 2 * time.Hour, oneDay}))
	w.post()
	must(w.t, errors.Join(w.SettleRaces(w.t.Context()), w.Tidy(w.t.Context())))
}

// rarely takes turns at what seldom happens, so that a run has each.
func (w *world) rarely(m *member) {
	steps := []func(*member){w.delete, w.backUp, w.remove, w.changeZone, w.restore}
	steps[w.rareSteps%len(steps)](m)
	w.rareSteps++
}

func (w *world) delete(m *member) {
	figures := func() (all []int64) {
		for _, day := range w.days() {
			all = append(all, int64(day.Streak))
			for _, row := range w.board(DayNumber(day.Number)).Day.Rows {
				all = append(all, int64(row.Place), row.Row.Merit)
			}
		}
		return all
	}
	before := figures()
	m.forget()
	equal(w.t, "streaks and standings after a deletion", figures(), before)
	w.wantOffEveryBoard(m)
	for _, winners := range w.results {
		if i := slices.Index(winners, m.who.Player); i >= 0 {
			winners[i] = "deleted"
		}
	}
	w.happened.Store("deletion", true)
}

func (w *world) remove(m *member) {
	if w.allowed(w.RemovePlayer(w.t.Context(), clubID, m.who.Player)) {
		w.happened.Store("removal", true)
	}
	w.wantOffEveryBoard(m)
	maps.DeleteFunc(w.results, func(_ string, winners []string) bool { return slices.Contains(winners, m.who.Player) })
}

func (w *world) wantOffEveryBoard(m *member) {
	id := "player_id = '" + m.who.Player + "'"
	equal(w.t, "rows on boards", w.count("entries WHERE listed = 1 AND "+id)+w.count("totals WHERE "+id), 0)
}

func (w *world) changeZone(*member) {
	w.setUp(DailyChange{Zone: pick(w, []string{"Pacific/Kiritimati", "Australia/Sydney", "UTC", "America/Los_Angeles"}), Minute: new(w.random.IntN(24 * 60))})
	w.happened.Store("zone", true)
}

// backUp leaves a spare in the backup, for the next contest to take.
func (w *world) backUp(*member) {
	if storagetest.OnPostgres() {
		return
	}
	deal, err := w.queue.freshDeal(w.t.Context(), w.chance, storage.Pool{Difficulty: engine.Beginner})
	must(w.t, err)
	deal.Spare, w.backup = true, filepath.Join(w.t.TempDir(), "spider.db")
	w.write(func(tx *storage.Tx) error { return tx.PutDeal(&deal) })
	must(w.t, storage.Backup(w.t.Context(), w.path, w.backup))
}

func (w *world) restore(*member) {
	if storagetest.OnPostgres() {
		return
	}
	w.path, w.Service = w.backup, serviceOn(w.t, w.backup)
	w.start(w.random.Uint64())
	w.post()
	clear(w.results)
}

func (w *world) days() (days []storage.Day) {
	w.look(func(tx *storage.Tx) (err error) {
		days, err = tx.DaysFrom(clubID, 0)
		return err
	})
	return days
}

// check holds what is true after every step.
func (w *world) check() {
	points, lastDate := map[string]int64{}, 0
	for _, day := range w.days() {
		if day.Date <= lastDate {
			w.t.Errorf("daily %d is dated %v, and the one before it %v", day.Number, midnight(day.Date), midnight(lastDate))
		}
		lastDate = day.Date
		for _, row := range w.board(DayNumber(day.Number)).Day.Rows {
			points[row.Row.Player] += int64(row.Row.Points)
		}
	}
	maps.DeleteFunc(points, func(player string, _ int64) bool { return IsDeleted(player) })
	totals := map[string]int64{}
	for _, row := range w.board(AllTime).Totals.Rows {
		totals[row.Row.Player] = row.Row.Points
	}
	equal(w.t, "all-time points", totals, points)

	hall, err := w.HallOfFame(w.t.Context(), Actor{Server: clubID}, 0)
	must(w.t, err)
	for _, season := range hall.Seasons {
		w.wantSameResult(season.kind().key(dateOf(season.Starts)), season.players())
	}
	for _, id := range w.races[max(len(w.races)-4, 0):] {
		if race, err := w.Race(w.t.Context(), Actor{Server: clubID}, id, 0); w.allowed(err) && race.Decided {
			w.happened.Store("race won", true)
			if first := race.Standings.Rows[0].Row; first.Merit == 0 || race.End != "" && !first.Done {
				w.t.Errorf("race %d, which ended %q, crowns %+v", id, race.End, first)
			}
			w.wantSameResult(fmt.Sprint("race ", id), winners(race))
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
