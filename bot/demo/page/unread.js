// The last message that each player has had before them in each channel. The
// browser keeps it, so that a reload does not make old messages new.

/** @type {Map<string, string>} */
const lastRead = new Map();

/**
 * @param {number} player
 * @param {string} channel
 */
const keyOf = (player, channel) => `read ${player} ${channel}`;

/**
 * A browser that is set to store nothing throws, and the marks then last until a reload.
 * @param {() => string | null | void} use
 */
function tryStorage(use) {
  try {
    return use() ?? null;
  } catch {
    return null;
  }
}

/**
 * A later message has a greater ID.
 * @param {number} player
 * @param {string} channel
 * @param {string | undefined} message
 */
export function isUnread(player, channel, message) {
  const key = keyOf(player, channel);
  return message !== undefined && BigInt(message) > BigInt(lastRead.get(key) ?? tryStorage(() => localStorage.getItem(key)) ?? 0);
}

/**
 * @param {number} player
 * @param {string} channel
 * @param {string | undefined} message
 */
export function markRead(player, channel, message) {
  if (!message || !isUnread(player, channel, message)) return;
  lastRead.set(keyOf(player, channel), message);
  tryStorage(() => localStorage.setItem(keyOf(player, channel), message));
}
