// Package engine holds the rules of Spider Solitaire: cards, deals, moves,
// undo, the score and the notations. It does no I/O and reads no clock.
//
// A [Deal] is 104 cards in dealing order. A [Position] is a table, hidden
// cards included. A [View] is the part of it that a player can see. A [Game]
// is a position with its history, and can be rebuilt from its deal and its log.
package engine
