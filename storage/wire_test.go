package storage_test

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"sync/atomic"
	"testing"
)

// wire stands between a store and its test database, and fails as a network does.
type wire struct {
	url      string
	down     atomic.Bool
	requests atomic.Int64                // The store waits for each answer, so these are its round trips.
	onCommit atomic.Pointer[commitFault] // happens once
}

type commitFault struct {
	arrives  bool // the server gets the commit, and only its answer is lost
	stayDown bool
}

func newWire(t *testing.T, database string) *wire {
	t.Helper()
	address, err := url.Parse(database)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	server := address.Host
	address.Host, address.RawQuery = listener.Addr().String(), "sslmode=disable"
	w := &wire{url: address.String()}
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

func (w *wire) carry(client net.Conn, address string) {
	defer client.Close()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer server.Close()
	go func() {
		_, _ = io.Copy(client, server)
		_ = client.Close()
	}()
	for buffer := make([]byte, 1<<16); ; {
		n, err := client.Read(buffer)
		if err != nil || w.down.Load() {
			return
		}
		w.requests.Add(1)
		if bytes.Contains(buffer[:n], []byte("; COMMIT")) {
			if fault := w.onCommit.Swap(nil); fault != nil {
				w.down.Store(fault.stayDown)
				if _ = client.Close(); !fault.arrives {
					return
				}
			}
		}
		if _, err := server.Write(buffer[:n]); err != nil {
			return
		}
	}
}
