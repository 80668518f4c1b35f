package main

import (
	"fmt"
	"io"
	"net"
	"sync/atomic"
	"time"
)

// meteredPostgres is a server that the bot reaches through a relay, which counts its requests.
type meteredPostgres struct {
	url           string
	processorTime func() (time.Duration, error)
	close         func()
	roundTrips    atomic.Int64
}

// relay carries connections to the server until the listener is closed. The bot
// waits for each answer, so each piece that it sends is one round trip.
func (p *meteredPostgres) relay(listener net.Listener, address string) {
	for {
		bot, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer bot.Close()
			server, err := net.Dial("tcp", address)
			if err != nil {
				return
			}
			defer server.Close()
			go func() { _, _ = io.Copy(bot, server) }()
			for piece := make([]byte, 1<<16); err == nil; {
				var n int
				if n, err = bot.Read(piece); err == nil {
					p.roundTrips.Add(1)
					_, err = server.Write(piece[:n])
				}
			}
		}()
	}
}

// meter returns a function that describes what each tap has cost since this call.
func (p *meteredPostgres) meter() (perTap func(taps int) string) {
	trips := p.roundTrips.Load()
	before, err := p.processorTime()
	return func(taps int) string {
		after, failure := p.processorTime()
		if err != nil || failure != nil {
			return "PostgreSQL could not be measured"
		}
		return fmt.Sprintf("PostgreSQL %.2f ms of processor and %.1f round trips a tap",
			milliseconds(after-before)/float64(taps), float64(p.roundTrips.Load()-trips)/float64(taps))
	}
}
