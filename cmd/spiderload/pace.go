package main

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// inFlight is how many taps a flat-out run keeps waiting for the bot: enough
// that it is never idle.
const inFlight = 16

var errAllWaiting = errors.New("every player was still waiting for an answer")

type tapper interface{ tap() error }

// queueOf returns the players as a queue, so that each has one tap at a time
// and all take turns.
func queueOf[T tapper](players []T) chan T {
	idle := make(chan T, len(players))
	for _, p := range players {
		idle <- p
	}
	return idle
}

// onSchedule is an open loop: a tap is sent when it is due, however many are
// unanswered, and is timed from then. So a stall counts against every tap that
// it delays, even if it holds up the generator too.
func onSchedule[T tapper](ctx context.Context, players []T, taps, rate int, record func(time.Duration, error)) {
	idle, start := queueOf(players), time.Now()
	var waiting sync.WaitGroup
	defer waiting.Wait()
	for n := 0; n < taps && ctx.Err() == nil; n++ {
		due := start.Add(time.Duration(n) * time.Second / time.Duration(rate))
		time.Sleep(time.Until(due))
		select {
		case p := <-idle:
			waiting.Go(func() {
				err := p.tap()
				record(time.Since(due), err)
				idle <- p
			})
		default:
			record(0, errAllWaiting)
		}
	}
}

// flatOut is a closed loop: each answer sets off the next tap.
func flatOut[T tapper](ctx context.Context, players []T, taps int, record func(time.Duration, error)) {
	idle := queueOf(players)
	var sent atomic.Int64
	var workers sync.WaitGroup
	for range min(inFlight, len(players)) {
		workers.Go(func() {
			for ctx.Err() == nil && sent.Add(1) <= int64(taps) {
				p, start := <-idle, time.Now()
				err := p.tap()
				record(time.Since(start), err)
				idle <- p
			}
		})
	}
	workers.Wait()
}
