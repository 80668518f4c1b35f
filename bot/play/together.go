package play

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

// tableOwner starts the id of the made-up player who owns a shared table's game.
const tableOwner = "table:"

// TableOrder asks for a shared table.
type TableOrder struct {
	Difficulty engine.Difficulty // zero for Beginner
	Number     int               // zero for any Winning Deal
	Turns      bool
	Language   string
	// Press names the button that asks, if one does, so that a doubled press posts
	// once. Its other fields are then only for a new table.
	Press string
}

// differsFrom reports whether a typed order asks for anything that a table is not.
func (o TableOrder) differsFrom(g Game) bool {
	return o.Press == "" && (cmp.Or(o.Difficulty, g.Difficulty) != g.Difficulty || cmp.Or(o.Number, g.Number) != g.Number || o.Turns && !g.Table.Turns)
}

// TableInUseError refuses a new table, since the channel has another in play.
type TableInUseError struct{ Game Game }

func (*TableInUseError) Error() string { return "table-in-use" }

// Table is the state of a shared table, apart from its game.
type Table struct {
	storage.SharedTable
	MayDecide bool           // the actor needs nobody's agreement
	Seats     []storage.Seat // once the game has ended
	Names     Names
}

// Together returns the shared table of the actor's channel, for posting anew at
// its foot. If none is being played there it starts one, and fresh is set. The
// caller must call TablePosted.
func (s *Service) Together(ctx context.Context, who Actor, order TableOrder) (game Game, fresh bool, err error) {
	err = s.writeWithDeal(ctx, who, func(t *txn, deals *supply) error {
		if who.Server == "" {
			return ErrAlone
		}
		if err := t.once(); err != nil {
			return err
		}
		if err := t.lockPlace(); err != nil {
			return err
		}
		if order.Press != "" {
			if err := t.notPostedWithin(order.Press, sharePause); err != nil {
				return err
			}
		}
		table, err := t.OpenSharedTable(who.Server, who.Channel)
		if fresh = errors.Is(err, storage.ErrNotFound); fresh {
			table, err = t.layTable(order, deals)
		}
		if err != nil {
			return err
		}
		g, err := t.session(table.Game)
		if err != nil {
			return err
		}
		if game = g.snapshot(); order.differsFrom(game) {
			return &TableInUseError{game}
		}
		return t.spend(publicPosts)
	})
	if err != nil {
		return Game{}, false, err
	}
	return game.withOffers(), fresh, nil
}

func (t *txn) layTable(order TableOrder, deals *supply) (table storage.SharedTable, err error) {
	difficulty := cmp.Or(order.Difficulty, engine.Beginner)
	var deal storage.Deal
	if err := t.spend(publicPosts); err != nil { // Before the solver is asked for a deal.
		return table, err
	}
	if order.Number != 0 {
		deal, err = deals.numbered(t, difficulty, order.Number)
	} else {
		deal, err = deals.spare(t, storage.Pool{Difficulty: difficulty, Numbered: true})
	}
	if err != nil {
		return table, err
	}
	_, game, err := replay(deal, "")
	if err != nil {
		return table, err
	}
	if _, err := t.useServer(); err != nil {
		return table, err
	}
	owner := storage.Player{ID: tableOwner + rand.Text()}
	if err := errors.Join(t.Lock(storage.PlayerLock(owner.ID)), t.PutPlayer(t.player), t.PutPlayer(owner)); err != nil {
		return table, err
	}
	// With no server, the game stays out of every deal's turnout there.
	row := storage.Game{
		Player: owner.ID, Deal: deal.ID, Difficulty: difficulty, Winning: true, PublicIn: t.who.Channel,
		StartedAt: t.now, Status: Playing, Score: game.Score(), PlayedAt: t.now,
	}
	if err := t.AddGame(&row); err != nil {
		return table, err
	}
	if err := t.Lock(storage.TableLock(row.ID)); err != nil {
		return table, err
	}
	table = storage.SharedTable{
		Game: row.ID, Server: t.who.Server, Channel: t.who.Channel, Starter: t.who.Player, Turns: order.Turns, Language: order.Language,
	}
	return table, t.PutSharedTable(table)
}

func isTable(row storage.Game) bool { return strings.HasPrefix(row.Player, tableOwner) }

// loadTable adds a shared table's own records to its session.
func (g *session) loadTable() (err error) {
	g.table = new(Table)
	if g.table.SharedTable, err = g.SharedTable(g.row.ID); err != nil {
		return err
	}
	return g.describeTable()
}

// describeTable works out the parts of the table that are not stored with it.
func (g *session) describeTable() (err error) {
	table := g.table
	table.MayDecide = g.who.Moderator || g.who.Player == table.Starter || g.now.Sub(g.row.PlayedAt) >= abandonedAfter
	players := []string{table.LastPlayer, table.Proposer}
	if g.row.Status != Playing {
		if table.Seats, err = g.Seats(g.row.ID); err != nil {
			return err
		}
		for _, seat := range table.Seats[:min(len(table.Seats), MostCredited)] {
			players = append(players, seat.Player)
		}
	}
	table.Names, err = g.names(table.Server, players)
	return err
}

// MostCredited is how many players a shared table's ending names. It counts the rest.
const MostCredited = 40

// Replaced reports whether a later message shows the table than this one.
// Discord's ids grow with time.
func (t *Table) Replaced(message string) bool {
	return cmp.Or(len(message)-len(t.Message), cmp.Compare(message, t.Message)) < 0
}

// TablePosted records the message that shows a shared table from now on.
func (s *Service) TablePosted(ctx context.Context, game int64, message string) error {
	return s.onTable(ctx, game, func(table *Table) {
		if !table.Replaced(message) {
			table.Message = message
		}
	})
}

func (s *Service) onTable(ctx context.Context, game int64, change func(*Table)) error {
	return s.writeLocking(ctx, Actor{}, []storage.Lock{storage.TableLock(game)}, func(t *txn) (err error) {
		var table Table
		if table.SharedTable, err = t.SharedTable(game); err != nil {
			return missing(err, nil)
		}
		change(&table)
		return t.PutSharedTable(table.SharedTable)
	})
}

// ClaimTableEdits returns the shared tables whose messages name someone who has
// deleted their data. The caller must call TableEdited, or each is returned
// again a minute later.
func (s *Service) ClaimTableEdits(ctx context.Context) (due []Game, err error) {
	err = s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
		tables, err := lockDue(t, t.SharedTablesToEdit, func(table storage.SharedTable) storage.Lock { return storage.TableLock(table.Game) })
		if err != nil {
			return err
		}
		due = nil
		for _, table := range tables {
			table.EditAt, t.who.Channel = t.now.Add(postLease), table.Channel
			switch g, err := t.session(table.Game); {
			case errors.Is(err, ErrUnreadable):
				table.EditAt = time.Time{}
			case err != nil:
				return err
			default:
				due = append(due, g.snapshot())
			}
			if err := t.PutSharedTable(table); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := range due {
		due[i] = due[i].withOffers()
	}
	return due, nil
}

// TableEdited records that a claimed edit has arrived, or never can.
func (s *Service) TableEdited(ctx context.Context, game Game) error {
	return s.onTable(ctx, game.ID, func(table *Table) {
		if table.EditAt.After(s.now()) { // Otherwise another edit has been asked for meanwhile.
			table.EditAt = time.Time{}
		}
	})
}
