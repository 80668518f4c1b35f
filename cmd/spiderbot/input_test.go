package main

import (
	"strings"
	"testing"

	"spiderbot/engine"
)

func TestInputIsBounded(t *testing.T) {
	deal, err := engine.Numbered(engine.Advanced, 1)
	if err != nil {
		t.Fatal(err)
	}
	line := deal.String() + "\n"
	limit := int64(2 * len(line))
	if deals, err := readDealsUpTo(strings.NewReader(line+line), "deals.txt", limit); err != nil || len(deals) != 2 {
		t.Errorf("at the limit: got %d deals, %v", len(deals), err)
	}
	long := strings.NewReader(strings.Repeat(line, 9))
	_, err = readDealsUpTo(long, "deals.txt", limit)
	if read := long.Size() - int64(long.Len()); err == nil || !strings.Contains(err.Error(), "deals.txt is too large") || read != limit+1 {
		t.Errorf("over the limit: got %v after reading %d bytes", err, read)
	}
}
