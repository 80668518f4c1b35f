package storagetest

import (
	"bytes"
	"net"
	"net/url"
	"sync/atomic"
	"testing"
)

// Wire stands between a store and its PostgreSQL database, and fails as a network does.
type Wire struct {
	URL      string
	Down     atomic.Bool
	Requests atomic.Int64                // The store waits for each answer, so these are its round trips.
	OnCommit atomic.Pointer[CommitFault] // happens once
}

// CommitFault breaks a connection as it carries a commit.
type CommitFault struct {
	Arrives  bool // the server gets the commit, and only its answer is lost
	StayDown bool
}

// NewWire returns a wire to the database at that URL, which lasts until the test ends.
func NewWire(t testing.TB, database string) *Wire {
	t.Helper()
	address, err := url.Parse(database)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	server := address.Host
	address.Host, address.RawQuery = listener.Addr().String(), "sslmode=disable"
	w := &Wire{URL: address.String()}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go w.carry(client, server)
		}
	}()
	return w
}

func (w *Wire) carry(client net.Conn, address string) {
	defer client.Close()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer server.Close()
	// A client that is cut off cancels its statement, so that must wait for the commit's answer.
	var loseAnswer atomic.Bool
	go func() {
		defer client.Close()
		for buffer := make([]byte, 1<<16); ; {
			n, err := server.Read(buffer)
			if err != nil || loseAnswer.Load() {
				return
			}
			_, _ = client.Write(buffer[:n]) // The other direction notices a client that has gone.
		}
	}()
	for buffer := make([]byte, 1<<16); ; {
		n, err := client.Read(buffer)
		if err != nil || w.Down.Load() {
			return
		}
		w.Requests.Add(1)
		if bytes.Contains(buffer[:n], []byte("COMMIT\x00")) {
			if fault := w.OnCommit.Swap(nil); fault != nil {
				w.Down.Store(fault.StayDown)
				if loseAnswer.Store(true); !fault.Arrives {
					return
				}
			}
		}
		if _, err := server.Write(buffer[:n]); err != nil {
			return
		}
	}
}
