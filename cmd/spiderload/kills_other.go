//go:build !linux

package main

import (
	"context"
	"errors"
	"io"
)

var errNeedsLinux = errors.New("--kills and --postgres need Linux")

func (scenario) runKills(context.Context, string, io.Writer) error { return errNeedsLinux }

func (scenario) startPostgres(context.Context) (*meteredPostgres, error) { return nil, errNeedsLinux }
