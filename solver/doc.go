// Package solver finds winning lines, hints and the moves worth a button.
//
// [Solve] sees the whole [engine.Position], hidden cards and stock included.
// [Plans], [Choices], [Chance], [BackAndForth], [OneTap], [Pressing] and [Finish]
// take an [engine.View], so they cannot give away anything that the player does not see.
//
// Every function is deterministic and safe for concurrent use.
package solver
