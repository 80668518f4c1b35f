package main

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"spiderbot/engine"
)

// maxDealFile is room for about 200,000 deals.
const maxDealFile = 64 << 20

const standardInput = "-"

// readDeals returns the deals of a file or of standard input: at least one.
func readDeals(path string) ([]engine.NamedDeal, error) {
	var data []byte
	var err error
	if path == standardInput {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Fprintln(os.Stderr, "Reading deal lines from the keyboard. End with Ctrl-D (Ctrl-Z and Enter on Windows).")
		}
		path = "standard input"
		data, err = readAtMost(os.Stdin, path, maxDealFile)
	} else {
		data, err = readFile(path, maxDealFile)
	}
	if err != nil {
		return nil, err
	}
	deals, err := engine.ParseDeals(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(deals) == 0 {
		return nil, fmt.Errorf("%s holds no deals: a deal is a line of 104 cards, as \"spiderbot deal --suits 2 1\" prints", path)
	}
	return deals, nil
}

func readFile(path string, limit int) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readAtMost(f, path, limit)
}

func readAtMost(r io.Reader, name string, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if len(data) > limit {
		return nil, fmt.Errorf("%s is too large: the limit is %d bytes", name, limit)
	}
	return data, nil
}
