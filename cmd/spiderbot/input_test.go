package main

import (
	"strings"
	"testing"
)

func TestInputIsBounded(t *testing.T) {
	if data, err := readAtMost(strings.NewReader("12345"), "deals.txt", 5); err != nil || string(data) != "12345" {
		t.Errorf("at the limit: got %q, %v", data, err)
	}
	long := strings.NewReader(strings.Repeat("x", 100))
	_, err := readAtMost(long, "deals.txt", 5)
	if err == nil || !strings.Contains(err.Error(), "deals.txt is too large") || long.Len() != 94 {
		t.Errorf("over the limit: got %v after reading %d bytes", err, 100-long.Len())
	}
}
