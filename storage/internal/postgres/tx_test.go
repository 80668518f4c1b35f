package postgres

import (
	"database/sql"
	"errors"
	"os"
	"testing"
	"time"
)

func TestNothingIsCommittedAfterPostponedStatementsWereLost(t *testing.T) {
	url := os.Getenv("SPIDER_TEST_POSTGRES")
	if url == "" {
		t.Skip("SPIDER_TEST_POSTGRES names no server")
	}
	db, err := sql.Open("pgx", url)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	conn, err := db.Conn(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	c := &connection{conn: conn, wait: time.Minute}
	defer c.release()
	if err := c.run(`BEGIN`); err != nil {
		t.Fatal(err)
	}
	c.waiting.Queue(`SELECT $1::int`, make(chan int)) // It cannot be sent, so the server sees no failure.
	lost := c.flush()
	if err := c.commit(); lost == nil || !errors.Is(err, lost) {
		t.Errorf("the flush gives %v, and the commit %v", lost, err)
	}
}
