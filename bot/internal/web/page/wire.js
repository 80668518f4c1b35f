// The types of what the server sends. wire.go says what each field means. No browser loads this file.

/** @typedef {{puzzle?: boolean, id: number, revision: number, fingerprint: number}} Ref */
/** @typedef {{text?: string, bold?: boolean, time?: number}[]} Text */
/** @typedef {{columns: {hidden: number, cards: string}[], dealsLeft: number, runs: string, score: number, moves: number}} SentTable */
/** @typedef {{unrestrictedDeal: boolean, unrestrictedUndo: boolean, askBeforeDeal: boolean, deck: string, felt: string}} Settings */
/** @typedef {{moves: string, text: Text}} Hint */
/** @typedef {{id?: number, partway?: boolean, steps: {table: SentTable, move?: string, text?: Text}[]}} Solution */

/**
 * @typedef {object} Board
 * @property {Ref} ref
 * @property {'playing' | 'won' | 'lost' | 'missed'} status
 * @property {number} difficulty
 * @property {SentTable} table
 * @property {Text} title
 * @property {Text} [terms]
 * @property {Text} [news]
 * @property {Text} [ending]
 * @property {string} [last]
 * @property {boolean} [canUndo]
 * @property {boolean} [unrestrictedDeal]
 * @property {boolean} [unrestrictedUndo]
 * @property {Text} [dealQuestion]
 * @property {boolean} [unfillable]
 * @property {string} [dealBuries]
 * @property {number} [clockFrom]
 * @property {boolean} [reached]
 * @property {number} [hintsLeft]
 * @property {number} [triesLeft] Set in a puzzle that limits them, and has no Undo.
 * @property {number} [movesLeft]
 * @property {string} [following]
 * @property {string} [finish]
 * @property {string} [chosenGrade]
 * @property {boolean} [star]
 * @property {boolean} [locked]
 * @property {boolean} [ranked]
 * @property {string} language
 * @property {Settings} settings
 * @property {number} now
 */

/**
 * @typedef {object} Request
 * @property {Ref} [board]
 * @property {Ref} [agreed]
 * @property {string} [moves]
 * @property {string} [source]
 * @property {number} [difficulty]
 * @property {string} [grade]
 * @property {boolean} [fromStart]
 * @property {number} [solution]
 * @property {number} [step]
 * @property {Settings} [settings]
 */

/**
 * @typedef {object} Answer
 * @property {string} [token]
 * @property {Board} [board]
 * @property {Text} [notice]
 * @property {{text: Text, yes: string, agree: Ref}} [question]
 * @property {Hint[]} [hints]
 * @property {Text} [scores]
 * @property {Solution} [solution]
 * @property {boolean} [wasSignedOut] Set by the page's own client, if a sign-out's token had expired or been signed out already.
 * @property {'unanswered' | 'forbidden'} [failed] Set by the page's own client. Forbidden means that the token does not reach the board.
 */

export {};
