package main

import "runtime/debug"

// version is stamped by a release build: -ldflags "-X main.version=v1.2.3".
var version string

// release names this build: its stamp, or else what Go derived from the checkout.
func release() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
