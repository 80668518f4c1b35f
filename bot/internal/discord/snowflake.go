package discord

import (
	"strconv"
	"time"
)

// The high bits of an id count the milliseconds since the start of 2015.
const (
	epochMillis = 1420070400000
	timeShift   = 22
)

// firstIDAt returns the lowest id that Discord could give at a time.
func firstIDAt(t time.Time) uint64 { return uint64(max(t.UnixMilli()-epochMillis, 0)) << timeShift }

// timeOfID returns when Discord gave an id.
func timeOfID(id string) time.Time {
	n, _ := strconv.ParseUint(id, 10, 64) // Discord's ids are always numbers.
	return time.UnixMilli(int64(n>>timeShift) + epochMillis)
}
