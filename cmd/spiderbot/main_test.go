package main

import (
	"context"
	"fmt"
	"os"
	"testing"

	"spiderbot/cmd/internal/botprocess"
)

// binary is spiderbot as a user would run it, built once for all the tests.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "spiderbot-test-")
	if err == nil {
		defer os.RemoveAll(dir)
		binary, err = botprocess.Build(context.Background(), dir)
	}
	if err == nil {
		err = os.Chmod(dir, 0o755) // Some tests run it as another user.
	}
	if err != nil {
		panic(fmt.Errorf("no binary to test: %w", err))
	}
	m.Run()
}
