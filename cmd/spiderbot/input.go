package main

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"spiderbot/engine/dealfile"
	"spiderbot/storage"
)

// maxDealFile is room for about 200,000 deals.
const maxDealFile = 64 << 20

const standardInput = "-"

// readDeals returns the deals of a file or of standard input: at least one.
func readDeals(path string) ([]dealfile.NamedDeal, error) {
	input := os.Stdin
	if path == standardInput {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Fprintln(os.Stderr, "Reading deal lines from the keyboard. End with Ctrl-D (Ctrl-Z and Enter on Windows).")
		}
		path = "standard input"
	} else {
		file, err := os.Open(path)
		if err != nil {
			return nil, cmp.Or(storage.CheckPath(path), err)
		}
		defer file.Close()
		input = file
	}
	return readDealsUpTo(input, path, maxDealFile)
}

func readDealsUpTo(r io.Reader, name string, limit int64) ([]dealfile.NamedDeal, error) {
	limited := &io.LimitedReader{R: r, N: limit + 1}
	deals, err := dealfile.Read(limited)
	switch {
	case limited.N == 0:
		return nil, tooLarge(name, limit)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case len(deals) == 0:
		return nil, fmt.Errorf("%s holds no deals: a deal is a line of 104 cards, as \"spiderbot deal --suits 2 1\" prints", name)
	}
	return deals, nil
}

func tooLarge(name string, limit int64) error {
	return fmt.Errorf("%s is too large: the limit is %d bytes", name, limit)
}
