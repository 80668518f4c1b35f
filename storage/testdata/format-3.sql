-- A SQLite database of format 3, as the bot wrote it over four days in which every feature was used.
-- Every later release must open it whole. Never change this file: a new format gets its own.
BEGIN TRANSACTION;
CREATE TABLE "announcements" (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    contest_id     INTEGER NOT NULL REFERENCES "contests" (id) ON DELETE CASCADE,
    player_id  TEXT NOT NULL,
    first_win  INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    made_at     INTEGER NOT NULL
, withdrawn INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "announcements" VALUES(1,1,'1258291200033554432',1,1220,'1258291200016777216','1588527460517937152',1798804800000,0);
CREATE TABLE bests (
    place_id  TEXT NOT NULL,
    deal_id    INTEGER NOT NULL,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    merit      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    played_for INTEGER NOT NULL, hints INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (place_id, deal_id, player_id)
) STRICT;
INSERT INTO "bests" VALUES('1258291200012582912',19,'1258291200033554432',1220,80,0,0);
CREATE TABLE champions (
    place_id TEXT NOT NULL REFERENCES "places" (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL,
    role_id   TEXT NOT NULL,
    given     INTEGER NOT NULL,
    PRIMARY KEY (place_id, player_id, role_id)
) STRICT;
INSERT INTO "champions" VALUES('1258291200012582912','1258291200033554432','1258291200029360128',1);
CREATE TABLE clock (
    name       TEXT PRIMARY KEY,
    trusted_at INTEGER NOT NULL
) STRICT;
INSERT INTO "clock" VALUES('host',1798808460000);
CREATE TABLE "contests" (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    place_id  TEXT NOT NULL REFERENCES "places" (id),
    number     INTEGER,
    deal_id    INTEGER NOT NULL UNIQUE REFERENCES deals (id) DEFERRABLE INITIALLY DEFERRED,
    date       INTEGER NOT NULL,
    opens_at   INTEGER NOT NULL,
    closes_at  INTEGER NOT NULL,
    streak     INTEGER NOT NULL,
    scoring    INTEGER NOT NULL DEFAULT 0,
    hints      INTEGER NOT NULL DEFAULT 0,
    first_run  INTEGER NOT NULL DEFAULT 0,
    by_time    INTEGER NOT NULL DEFAULT 0,
    settled    INTEGER NOT NULL DEFAULT 0, restored INTEGER NOT NULL DEFAULT 0, kind TEXT NOT NULL DEFAULT 'daily',
    UNIQUE (place_id, number)
) STRICT;
INSERT INTO "contests" VALUES(1,'1258291200012582912',1,2,20819,1798804800000,1798848000000,0,1,5,0,0,1,0,'daily');
INSERT INTO "contests" VALUES(2,'1258291200012582912',4,1,20822,1799020800000,1799107200000,0,1,5,0,0,0,0,'daily');
INSERT INTO "contests" VALUES(3,'1258291200012582912',NULL,5,0,1799064060000,1799064120000,0,1,3,1,0,1,0,'race');
INSERT INTO "contests" VALUES(4,'1258291200012582912',NULL,8,0,1799064120000,1799067720000,0,1,3,1,0,0,0,'race');
CREATE TABLE deals (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    difficulty INTEGER NOT NULL,
    number     INTEGER,
    cards      TEXT NOT NULL,
    line       TEXT NOT NULL,
    par        INTEGER NOT NULL,
    spare      INTEGER NOT NULL, grade INTEGER NOT NULL DEFAULT 0,
    UNIQUE (difficulty, number)
) STRICT;
INSERT INTO "deals" VALUES(1,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,0,1);
INSERT INTO "deals" VALUES(2,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,0,2);
INSERT INTO "deals" VALUES(3,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,3);
INSERT INTO "deals" VALUES(4,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,1);
INSERT INTO "deals" VALUES(5,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,0,2);
INSERT INTO "deals" VALUES(6,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,3);
INSERT INTO "deals" VALUES(7,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,1);
INSERT INTO "deals" VALUES(8,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,0,2);
INSERT INTO "deals" VALUES(9,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,3);
INSERT INTO "deals" VALUES(10,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,1);
INSERT INTO "deals" VALUES(11,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,2);
INSERT INTO "deals" VALUES(12,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,3);
INSERT INTO "deals" VALUES(13,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,1);
INSERT INTO "deals" VALUES(14,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,2);
INSERT INTO "deals" VALUES(15,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,3);
INSERT INTO "deals" VALUES(16,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,1);
INSERT INTO "deals" VALUES(17,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,2);
INSERT INTO "deals" VALUES(18,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,1,3);
INSERT INTO "deals" VALUES(19,1,1,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,0,1);
INSERT INTO "deals" VALUES(20,1,12,'QS 8S JS JS QS 5S JS QS 9S QS 4S 6S 3S 7S QS KS 4S 5S 9S KS 8S 2S KS 3S AS JS JS 5S TS 5S QS TS 9S 5S 6S AS 2S KS 6S 6S 9S 2S 5S 9S 3S 7S 6S 3S 2S KS 5S AS JS 9S 8S TS AS JS 8S 2S 2S TS 7S 6S 9S 3S 2S 4S KS 7S JS 7S 3S 4S QS 4S 4S KS AS 8S 8S 4S 7S 8S TS 8S AS QS 3S TS 5S TS 6S 7S AS 7S KS 9S 4S 6S 2S TS AS 3S','',0,0,0);
INSERT INTO "deals" VALUES(21,1,2,'4S 3S AS TS QS 5S 4S 6S 3S KS 2S 9S TS JS KS 5S AS 2S JS 9S 2S AS QS 8S JS 9S JS 5S 8S 8S 6S QS QS QS AS JS 5S KS 4S 6S 5S 8S 4S 6S 4S 4S 6S KS TS 7S 4S 8S 9S KS 2S 6S 3S 2S TS 6S AS 3S KS AS 5S 5S 5S 4S 9S AS TS 9S JS 7S KS TS 3S 7S 3S 7S 7S JS KS TS 9S 6S 2S JS 9S QS 8S 2S 7S QS QS AS 3S 8S TS 7S 3S 8S 2S 7S','',0,0,0);
CREATE TABLE entries (
    contest_id     INTEGER NOT NULL REFERENCES "contests" (id) ON DELETE CASCADE,
    player_id  TEXT NOT NULL,
    game_id    INTEGER NOT NULL,
    merit      INTEGER NOT NULL,
    listed     INTEGER NOT NULL,
    frozen     INTEGER NOT NULL,
    won        INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    runs       INTEGER NOT NULL,
    hints      INTEGER NOT NULL,
    played_for INTEGER NOT NULL,
    points     INTEGER NOT NULL, turned INTEGER NOT NULL DEFAULT 0, done INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (contest_id, player_id)
) STRICT;
INSERT INTO "entries" VALUES(1,'1258291200033554432',1,112200000,1,0,1,1220,80,8,0,0,100,44,1,0);
INSERT INTO "entries" VALUES(1,'1258291200041943040',3,0,1,0,0,500,0,0,1,0,0,0,0,0);
INSERT INTO "entries" VALUES(3,'1258291200033554432',6,105790000,1,1,1,579,21,1,0,0,0,21,1,0);
INSERT INTO "entries" VALUES(3,'1258291200041943040',7,0,1,0,0,500,0,0,0,0,0,0,1,0);
INSERT INTO "entries" VALUES(4,'1258291200041943040',9,0,1,0,0,500,0,0,0,0,0,0,0,0);
CREATE TABLE focuses (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    place_id  TEXT NOT NULL,
    kind      TEXT NOT NULL,
    item_id   INTEGER NOT NULL,
    turned_at INTEGER NOT NULL,
    PRIMARY KEY (player_id, place_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "focuses" VALUES('1258291200033554432','1258291200012582912','shared',8,1799064120000);
INSERT INTO "focuses" VALUES('1258291200041943040','1258291200012582912','race',9,1799064120000);
CREATE TABLE "games" (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id     TEXT REFERENCES players (id) ON DELETE CASCADE,
    place_id      TEXT NOT NULL,
    deal_id       INTEGER NOT NULL REFERENCES deals (id) DEFERRABLE INITIALLY DEFERRED,
    contest_id    INTEGER REFERENCES contests (id) ON DELETE CASCADE,
    difficulty    INTEGER NOT NULL,
    winning       INTEGER NOT NULL,
    public_in     TEXT NOT NULL,
    started_at    INTEGER NOT NULL,
    status        TEXT NOT NULL CHECK (status IN ('open', 'won', 'lost', 'dropped')),
    touch         INTEGER NOT NULL,
    revision      INTEGER NOT NULL,
    score         INTEGER NOT NULL,
    moves         INTEGER NOT NULL,
    runs          INTEGER NOT NULL,
    hints         INTEGER NOT NULL,
    relaxed       INTEGER NOT NULL,
    assisted      INTEGER NOT NULL,
    played_for    INTEGER NOT NULL,
    played_at     INTEGER NOT NULL,
    posted_at     INTEGER NOT NULL,
    log           TEXT NOT NULL,
    hinted_tables TEXT NOT NULL,
    posted        INTEGER NOT NULL,
    plans_shown   TEXT NOT NULL,
    plan_rest     TEXT NOT NULL,
    kind          TEXT NOT NULL,
    opening       INTEGER NOT NULL,
    taken_over    TEXT NOT NULL DEFAULT ''
, grade_chosen INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "games" VALUES(1,'1258291200033554432','1258291200012582912',2,1,1,1,'',1798804800000,'won',1,85,1220,80,8,0,0,0,0,1798804800000,0,'he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd','',0,'','','daily',0,'',0);
INSERT INTO "games" VALUES(2,'1258291200033554432','1258291200012582912',19,NULL,1,1,'',1798804800000,'won',2,85,1220,80,8,0,0,0,0,1798804800000,0,'he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd','',0,'','','free',0,'',0);
INSERT INTO "games" VALUES(3,'1258291200041943040','1258291200012582912',2,1,1,1,'',1798804800000,'open',1,1,500,0,0,1,0,0,0,1798804800000,0,'deal','dssioby3d',0,'','','daily',0,'',0);
INSERT INTO "games" VALUES(4,'1258291200033554432','1258291200012582912',20,NULL,1,0,'',1799064060000,'lost',4,1,500,0,0,0,0,0,0,1799064060000,0,'deal','',0,'','','free',0,'',0);
INSERT INTO "games" VALUES(5,'1258291200033554432','1258291200012582912',21,NULL,1,0,'',1799064060000,'open',5,11,491,9,0,0,0,1,0,1799064060000,0,'deal ja ah ca gd gj gj aj af deal bj','',0,'','','free',0,'1 2 3 4 5 6 7 8 9 10 ',0);
INSERT INTO "games" VALUES(6,'1258291200033554432','1258291200012582912',5,3,1,1,'',1799064060000,'open',6,22,579,21,1,0,0,0,0,1799064060000,0,'he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj','',0,'','','race',0,'',0);
INSERT INTO "games" VALUES(7,'1258291200041943040','1258291200012582912',5,3,1,1,'',1799064120000,'lost',2,1,500,0,0,0,0,0,0,1799064120000,0,'deal','',0,'','','race',0,'',0);
INSERT INTO "games" VALUES(8,NULL,'1258291200012582912',19,NULL,1,1,'1258291200016777216',1799064120000,'open',0,2,498,2,0,0,0,0,0,1799064120000,0,'he hc','',0,'','','shared',0,'',0);
INSERT INTO "games" VALUES(9,'1258291200041943040','1258291200012582912',8,4,1,1,'',1799064120000,'open',5,1,500,0,0,0,0,0,0,1799064120000,0,'deal','',0,'','','race',0,'',0);
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "goose_db_version" VALUES(1,0,1,'2026-12-31 20:39:48');
INSERT INTO "goose_db_version" VALUES(2,1,1,'2026-12-31 20:39:48');
INSERT INTO "goose_db_version" VALUES(3,2,1,'2026-12-31 20:39:48');
INSERT INTO "goose_db_version" VALUES(4,3,1,'2026-12-31 20:39:48');
CREATE TABLE marks (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    deal_id   INTEGER NOT NULL,
    assisted  INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    PRIMARY KEY (player_id, deal_id)
) STRICT;
INSERT INTO "marks" VALUES('1258291200033554432',2,0,1);
INSERT INTO "marks" VALUES('1258291200033554432',19,0,1);
INSERT INTO "marks" VALUES('1258291200033554432',20,1,0);
INSERT INTO "marks" VALUES('1258291200033554432',21,1,0);
CREATE TABLE names (
    place_id TEXT NOT NULL REFERENCES "places" (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name      TEXT NOT NULL,
    PRIMARY KEY (place_id, player_id)
) STRICT;
INSERT INTO "names" VALUES('1258291200012582912','1258291200033554432','«one»');
INSERT INTO "names" VALUES('1258291200012582912','1258291200041943040','«two»');
CREATE TABLE "once_keys" (
    id      TEXT PRIMARY KEY,
    seen_at INTEGER NOT NULL
) STRICT;
INSERT INTO "once_keys" VALUES('1588295650850635783',1798804800000);
INSERT INTO "once_keys" VALUES('1588295655204323336',1798804800000);
INSERT INTO "once_keys" VALUES('1588295659507679241',1798804800000);
INSERT INTO "once_keys" VALUES('1588295647021236236',1798804800000);
INSERT INTO "once_keys" VALUES('1588295743918047264',1799064060000);
INSERT INTO "once_keys" VALUES('1588295748120739873',1799064060000);
INSERT INTO "once_keys" VALUES('1588295777686388776',1799064060000);
INSERT INTO "once_keys" VALUES('1588295781893275689',1799064060000);
INSERT INTO "once_keys" VALUES('1588295811358261296',1799064060000);
INSERT INTO "once_keys" VALUES('1588295819868504114',1799064060000);
INSERT INTO "once_keys" VALUES('1588295656324202548',1799064120000);
INSERT INTO "once_keys" VALUES('1588295824138305592',1799064120000);
INSERT INTO "once_keys" VALUES('1588295677425745979',1799064120000);
INSERT INTO "once_keys" VALUES('1588295685885657149',1799064120000);
CREATE TABLE outbox (
    kind       TEXT NOT NULL,
    place_id   TEXT NOT NULL,
    item_id    INTEGER NOT NULL,
    target     TEXT NOT NULL,
    due_at     INTEGER NOT NULL,
    held_until INTEGER NOT NULL DEFAULT 0,
    claimed    INTEGER NOT NULL DEFAULT 0,
    failures   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, place_id, item_id, target)
) STRICT;
INSERT INTO "outbox" VALUES('daily-post','1258291200012582912',0,'',1799107200000,0,0,0);
INSERT INTO "outbox" VALUES('roles','1258291200012582912',0,'',1799107200000,0,0,0);
INSERT INTO "outbox" VALUES('weekly-race','1258291200012582912',0,'',1799344800000,0,0,0);
CREATE TABLE "places" (
    id           TEXT PRIMARY KEY,
    removed_at   INTEGER NOT NULL,
    posting      INTEGER NOT NULL,
    channel_id   TEXT NOT NULL,
    role_id      TEXT NOT NULL,
    minute       INTEGER NOT NULL,
    zone         TEXT NOT NULL,
    difficulty   INTEGER NOT NULL,
    problem      TEXT NOT NULL,
    problem_at   INTEGER NOT NULL
, hints INTEGER, announce INTEGER NOT NULL DEFAULT 0, private_thread INTEGER NOT NULL DEFAULT 0, champion_role_id TEXT NOT NULL DEFAULT '', role_problem TEXT NOT NULL DEFAULT '', language TEXT NOT NULL DEFAULT '', used_at INTEGER NOT NULL DEFAULT 0, member INTEGER NOT NULL DEFAULT 0, play_channel_id TEXT NOT NULL DEFAULT '', grade INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "places" VALUES('1258291200012582912',0,1,'1258291200016777216','',0,'UTC',1,'',0,5,1,0,'1258291200029360128','','',1799064060000,1,'1258291200016777216',0);
CREATE TABLE players (
    id                TEXT PRIMARY KEY,
    difficulty        INTEGER NOT NULL,
    unrestricted_deal INTEGER NOT NULL,
    unrestricted_undo INTEGER NOT NULL,
    two_tap           INTEGER NOT NULL,
    deal_unasked      INTEGER NOT NULL,
    text_board        INTEGER NOT NULL,
    deck              TEXT NOT NULL,
    felt       TEXT NOT NULL,
    touches           INTEGER NOT NULL,
    streak            INTEGER NOT NULL,
    best_streak       INTEGER NOT NULL,
    streak_daily_id     INTEGER NOT NULL,
    streak_until      INTEGER NOT NULL
, streak_latest_daily_id INTEGER NOT NULL DEFAULT 0, remind INTEGER NOT NULL DEFAULT 0, card_labels INTEGER NOT NULL DEFAULT 0, tips_shown INTEGER NOT NULL DEFAULT 0, no_challenges INTEGER NOT NULL DEFAULT 0, language TEXT NOT NULL DEFAULT '', locale TEXT NOT NULL DEFAULT '', streak_reminded INTEGER NOT NULL DEFAULT 0, reset_at INTEGER NOT NULL DEFAULT 0, touched_in TEXT NOT NULL DEFAULT '', pass INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "players" VALUES('1258291200033554432',1,0,0,0,0,0,'','',7,1,1,2,1799193600000,2,1,0,53,0,'','en-US',0,0,'1258291200012582912',2970090175292318);
INSERT INTO "players" VALUES('1258291200041943040',0,0,0,0,0,0,'','',5,1,1,1,1798934400000,1,0,0,5,0,'','',0,0,'1258291200012582912',0);
CREATE TABLE posts (
    contest_id     INTEGER NOT NULL REFERENCES "contests" (id) ON DELETE CASCADE,
    channel_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    role_id    TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (contest_id, channel_id)
) STRICT;
INSERT INTO "posts" VALUES(1,'1258291200016777216','1588527208859697152','',0);
INSERT INTO "posts" VALUES(2,'1258291200016777216','1589614624114737152','',0);
INSERT INTO "posts" VALUES(3,'1258291200016777216','1589614624114737160','',0);
INSERT INTO "posts" VALUES(4,'1258291200016777216','1589614875772977155','',0);
CREATE TABLE puzzle_attempts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    puzzle_id  INTEGER NOT NULL REFERENCES puzzles (id),
    started_at INTEGER NOT NULL,
    chosen     INTEGER NOT NULL,
    revision   INTEGER NOT NULL,
    line       TEXT NOT NULL,
    misses     INTEGER NOT NULL,
    solved     INTEGER NOT NULL,
    shown      INTEGER NOT NULL, missed_lines TEXT NOT NULL DEFAULT '', moved_in_time INTEGER NOT NULL DEFAULT 0,
    UNIQUE (player_id, puzzle_id)
) STRICT;
INSERT INTO "puzzle_attempts" VALUES(1,'1258291200033554432',1,1799064060000,0,6,'db fb hi hb fh fb',0,1,0,'',1);
CREATE TABLE puzzle_entries (
    contest_id INTEGER NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    player_id  TEXT NOT NULL,
    attempt_id INTEGER NOT NULL,
    listed     INTEGER NOT NULL,
    tries      INTEGER NOT NULL,
    merit      INTEGER NOT NULL,
    removed    INTEGER NOT NULL,
    PRIMARY KEY (contest_id, player_id)
) STRICT;
INSERT INTO "puzzle_entries" VALUES(2,'1258291200033554432',1,1,1,30,0);
CREATE TABLE puzzle_stats (
    player_id   TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    solved      INTEGER NOT NULL,
    first_try   INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    form        INTEGER NOT NULL,
    latest_id   INTEGER NOT NULL
) STRICT;
INSERT INTO "puzzle_stats" VALUES('1258291200033554432',1,1,1,1,1,0);
CREATE TABLE "puzzles" (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    difficulty INTEGER NOT NULL,
    number     INTEGER,
    level      INTEGER NOT NULL,
    lead       TEXT NOT NULL,
    solution   TEXT NOT NULL,
    spare      INTEGER NOT NULL,
    daily      INTEGER NOT NULL,
    contest_id INTEGER UNIQUE REFERENCES contests (id) ON DELETE SET NULL,
    cards      TEXT NOT NULL DEFAULT '',
    UNIQUE (difficulty, number)
) STRICT;
INSERT INTO "puzzles" VALUES(1,1,NULL,2,'hj fh bd ab hj ag ia bi ig gb gi dg ed hf cg ec ch bd be dg gc gb dc df deal ef ed bf be cf ca cb jh cf ic deal cd fd fe jd ji deal ac je ha ha ih fi ig jh ca dc dh deal aj ag je deal ej ed eg','db fb hi hb fh fb',0,1,2,'5S 5S 2S JS 9S 6S 5S 3S 8S 3S 2S 6S AS 2S 6S 4S 5S KS 6S QS 8S JS TS AS QS AS QS 2S 5S 3S KS 6S KS 9S JS 3S 4S 7S 3S JS 4S 2S QS 8S 7S 6S 5S 8S QS 9S AS TS 9S JS JS 4S 3S KS 7S 8S KS TS 3S 5S 8S AS 9S TS 4S AS 3S 6S QS AS AS 2S 2S KS 9S TS KS 7S 4S 8S 5S KS QS JS 7S 4S 9S 2S 7S 6S TS QS 9S TS TS 4S 7S 7S 8S JS');
CREATE TABLE race_stats (
    player_id TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    entered   INTEGER NOT NULL,
    won       INTEGER NOT NULL
) STRICT;
INSERT INTO "race_stats" VALUES('1258291200033554432',1,1);
INSERT INTO "race_stats" VALUES('1258291200041943040',2,0);
CREATE TABLE races (
    contest_id      INTEGER PRIMARY KEY REFERENCES "contests" (id) ON DELETE CASCADE,
    starter_id  TEXT NOT NULL,
    duel        INTEGER NOT NULL,
    opponent_id TEXT NOT NULL,
    length      INTEGER NOT NULL,
    language    TEXT NOT NULL,
    live        INTEGER NOT NULL,
    early_end   TEXT NOT NULL,
    decided     INTEGER NOT NULL,
    winner_id   TEXT NOT NULL,
    rematch_id  INTEGER NOT NULL
, cleared INTEGER NOT NULL DEFAULT 0, weekly INTEGER NOT NULL DEFAULT 0, podium_message_id TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO "races" VALUES(3,'1258291200033554432',1,'1258291200041943040',86400000,'en',1,'',1,'1258291200033554432',0,0,0,'');
INSERT INTO "races" VALUES(4,'1258291200041943040',0,'',3600000,'en',1,'',0,'',0,0,0,'');
CREATE TABLE results (
    id         INTEGER PRIMARY KEY,
    game_id    INTEGER NOT NULL UNIQUE REFERENCES games (id) ON DELETE CASCADE,
    player_id  TEXT NOT NULL,
    deal_id    INTEGER NOT NULL,
    difficulty INTEGER NOT NULL,
    won        INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    played_for INTEGER NOT NULL,
    fair       INTEGER NOT NULL,
    counted    INTEGER NOT NULL,
    ended_at   INTEGER NOT NULL
, hints INTEGER NOT NULL DEFAULT 0, assisted INTEGER NOT NULL DEFAULT 0, accuracy INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "results" VALUES(1,1,'1258291200033554432',2,1,1,1220,80,0,1,1,1798804800000,0,0,0);
INSERT INTO "results" VALUES(2,2,'1258291200033554432',19,1,1,1220,80,0,1,1,1798804800000,0,0,0);
INSERT INTO "results" VALUES(3,4,'1258291200033554432',20,1,0,500,0,0,1,1,1799064060000,0,0,39);
INSERT INTO "results" VALUES(4,7,'1258291200041943040',5,1,0,500,0,0,1,0,1799064120000,0,0,0);
CREATE TABLE reviews (
    game_id  INTEGER PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    findings TEXT NOT NULL
) STRICT;
INSERT INTO "reviews" VALUES(4,'{"odds":{"decisions":[{"from":0,"to":1,"before":0.979059,"after":0.934253},{"from":1,"to":1,"before":0.93529,"after":0}],"mistakes":[{"decision":0,"at":0,"better":"bi","reasons":[{"merit":"turns-up"},{"merit":"joins","count":1}]},{"decision":1,"at":1,"better":"bd cg hc ia bi","reasons":[{"merit":"plays-on"},{"merit":"turns-up"}]}]},"last_win":{"at":1,"line":"cf hc ie ih ie id ai aj ad ed fe ca cd ca ac fi ac ea ad ei fh fa ba bg eb de ef fi cf deal bj bj bg bi jf aj da dg df db da bh deal hg ga ha ah ga ch deal gj ge hg gd gj cj hj hi ch fg if fd dc df ad deal jb ie ei ih bd ag eb jf gd bf ef hj fb dj ig bg je ge ec ac"}}');
CREATE TABLE seats (
    game_id   INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    actions   INTEGER NOT NULL,
    PRIMARY KEY (game_id, player_id)
) STRICT;
INSERT INTO "seats" VALUES(8,'1258291200033554432',1);
INSERT INTO "seats" VALUES(8,'1258291200041943040',1);
CREATE TABLE "shared_games" (
    game_id        INTEGER PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    message_id     TEXT NOT NULL,
    starter_id     TEXT NOT NULL,
    turns          INTEGER NOT NULL,
    language       TEXT NOT NULL,
    last_player_id TEXT NOT NULL,
    turn_at        INTEGER NOT NULL,
    motion         TEXT NOT NULL,
    proposer_id    TEXT NOT NULL) STRICT;
INSERT INTO "shared_games" VALUES(8,'1589614875772977154','1258291200033554432',1,'en','1258291200041943040',1799064120000,'','');
CREATE TABLE signing_keys (
    name   TEXT NOT NULL PRIMARY KEY,
    secret TEXT NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "signing_keys" VALUES('web','6HKYQLFXTXRTIA3PMOQLGPA7ISL3QV4VNQPA5J6MKNRPMEFPJ6KF');
CREATE TABLE solutions (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    deal_id   INTEGER NOT NULL,
    base      TEXT NOT NULL,
    line      TEXT NOT NULL,
    made_at   INTEGER NOT NULL
, game_id INTEGER REFERENCES games (id) ON DELETE CASCADE) STRICT;
INSERT INTO "solutions" VALUES(1,'1258291200033554432',20,'deal','cf hc ie ih ie id ai aj ad ed fe ca cd ca ac fi ac ea ad ei fh fa ba bg eb de ef fi cf deal bj bj bg bi jf aj da dg df db da bh deal hg ga ha ah ga ch deal gj ge hg gd gj cj hj hi ch fg if fd dc df ad deal jb ie ei ih bd ag eb jf gd bf ef hj fb dj ig bg je ge ec ac',1799064060000,NULL);
INSERT INTO "solutions" VALUES(2,'1258291200033554432',21,'deal','ja ah ca gd gj gj aj af deal bj jb be de bh ib jh cj cg dh deal jh ba cj hc ha af ae be jd fj fa fg fj ef hj ci fc jf fi ci bc ji eg bg ib if gi ic deal gf gh dj df hf fd di dh da cd dh ed ch hc hb eh deal fh ea ig id bg gb ae ae je be fd dj hb ac ie ia ha fh ah hb be cj ec',1799064060000,NULL);
CREATE TABLE stats (
    player_id       TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    difficulty      INTEGER NOT NULL,
    won             INTEGER NOT NULL,
    lost            INTEGER NOT NULL,
    assisted_wins   INTEGER NOT NULL,
    high_score      INTEGER NOT NULL,
    fewest_moves    INTEGER NOT NULL,
    streak          INTEGER NOT NULL,
    longest_winning INTEGER NOT NULL,
    longest_losing  INTEGER NOT NULL, best_time INTEGER NOT NULL DEFAULT 0, score_sum INTEGER NOT NULL DEFAULT 0, scored_games INTEGER NOT NULL DEFAULT 0, hintless_wins INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player_id, difficulty)
) STRICT;
INSERT INTO "stats" VALUES('1258291200033554432',1,2,1,0,1220,80,-1,2,1,0,2940,3,2);
CREATE TABLE "totals" (
    place_id  TEXT NOT NULL,
    period    TEXT NOT NULL,
    player_id TEXT NOT NULL,
    merit     INTEGER NOT NULL,
    days      INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    PRIMARY KEY (place_id, period, player_id)
) STRICT;
INSERT INTO "totals" VALUES('1258291200012582912','2026-W53','1258291200033554432',100,1,1);
INSERT INTO "totals" VALUES('1258291200012582912','2027-01','1258291200033554432',130,2,1);
INSERT INTO "totals" VALUES('1258291200012582912','all','1258291200033554432',130,2,1);
INSERT INTO "totals" VALUES('1258291200012582912','2026-W53','1258291200041943040',0,1,0);
INSERT INTO "totals" VALUES('1258291200012582912','2027-01','1258291200041943040',0,1,0);
INSERT INTO "totals" VALUES('1258291200012582912','all','1258291200041943040',0,1,0);
INSERT INTO "totals" VALUES('1258291200012582912','2027-W01','1258291200033554432',30,1,0);
CREATE TABLE trophies (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    month     TEXT NOT NULL,
    wins      INTEGER NOT NULL,
    medal     INTEGER NOT NULL,
    PRIMARY KEY (player_id, month)
) STRICT;
INSERT INTO "trophies" VALUES('1258291200033554432','2027-01',1,0);
CREATE TABLE weekly_races (
    place_id   TEXT NOT NULL PRIMARY KEY REFERENCES places (id) ON DELETE CASCADE,
    running    INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    role_id    TEXT NOT NULL,
    weekday    INTEGER NOT NULL,
    minute     INTEGER NOT NULL,
    difficulty INTEGER NOT NULL,
    length     INTEGER NOT NULL,
    first_run  INTEGER NOT NULL,
    by_time    INTEGER NOT NULL,
    hints      INTEGER NOT NULL,
    -- The time for which the latest was opened. The next comes at least half a week after this.
    last_at    INTEGER NOT NULL,
    latest_id  INTEGER NOT NULL,
    problem    TEXT NOT NULL,
    problem_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "weekly_races" VALUES('1258291200012582912',1,'1258291200016777216','',4,1080,1,86400000,1,0,3,1798502400000,0,'',0);
CREATE INDEX results_recent ON results (player_id, difficulty, id) WHERE counted = 1;
CREATE INDEX results_by_deal ON results (deal_id, player_id);
CREATE INDEX solutions_by_deal ON solutions (player_id, deal_id);
CREATE INDEX solutions_by_age ON solutions (made_at);
CREATE INDEX bests_by_merit ON bests (place_id, deal_id, merit DESC, player_id);
CREATE INDEX bests_by_player ON bests (player_id);
CREATE INDEX entries_by_merit ON entries (contest_id, merit DESC, player_id) WHERE listed = 1;
CREATE INDEX entries_by_player ON entries (player_id);
CREATE INDEX marks_by_deal ON marks (deal_id);
CREATE INDEX names_by_player ON names (player_id);
CREATE INDEX champions_by_player ON champions (player_id);
CREATE INDEX races_by_starter ON races (starter_id, opponent_id);
CREATE INDEX races_by_opponent ON races (opponent_id);
CREATE INDEX seats_by_player ON seats (player_id);
CREATE INDEX puzzle_attempts_by_puzzle ON puzzle_attempts (puzzle_id, solved);
CREATE INDEX entries_forgotten ON entries (contest_id) WHERE game_id = 0 AND listed = 0;
CREATE INDEX totals_by_merit ON totals (place_id, period, merit DESC, player_id);
CREATE INDEX totals_by_player ON totals (player_id);
CREATE INDEX races_to_clear ON races (contest_id) WHERE cleared = 0;
CREATE INDEX outbox_by_kind ON outbox (kind, held_until, due_at);
CREATE INDEX contests_to_settle ON contests (closes_at) WHERE settled = 0;
CREATE INDEX contests_by_opening ON contests (opens_at);
CREATE UNIQUE INDEX games_open ON games (player_id, status, COALESCE(contest_id, 0)) WHERE status = 'open';
CREATE INDEX games_by_touch ON games (player_id, touch);
CREATE INDEX games_by_deal ON games (deal_id, player_id, place_id, status);
CREATE INDEX games_by_place ON games (place_id, difficulty, winning, contest_id);
CREATE INDEX games_by_contest ON games (contest_id) WHERE contest_id IS NOT NULL;
CREATE INDEX games_dropped ON games (started_at) WHERE status = 'dropped';
CREATE INDEX games_of_channels ON games (public_in) WHERE player_id IS NULL AND status = 'open';
CREATE INDEX shared_games_by_starter ON shared_games (starter_id);
CREATE INDEX announcements_by_contest ON announcements (contest_id);
CREATE INDEX announcements_by_player ON announcements (player_id);
CREATE INDEX focuses_by_place ON focuses (place_id);
CREATE INDEX puzzles_by_kind ON puzzles (daily, difficulty, level, id);
CREATE INDEX puzzles_spare ON puzzles (spare, daily, difficulty, level, id) WHERE spare = 1;
CREATE INDEX puzzle_entries_by_merit ON puzzle_entries (contest_id, merit DESC, player_id) WHERE listed = 1;
CREATE INDEX puzzle_entries_by_player ON puzzle_entries (player_id);
CREATE INDEX puzzle_entries_forgotten ON puzzle_entries (contest_id) WHERE attempt_id = 0 AND listed = 0;
CREATE INDEX solutions_by_game ON solutions (game_id) WHERE game_id IS NOT NULL;
CREATE INDEX deals_to_grade ON deals (id) WHERE grade = 0 AND line <> '';
CREATE INDEX deals_spare ON deals (spare, difficulty, grade, number) WHERE spare = 1;
CREATE INDEX results_reviewed ON results (player_id, difficulty, id) WHERE counted = 1 AND accuracy > 0;
CREATE INDEX results_by_player ON results (player_id, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('goose_db_version',4);
INSERT INTO "sqlite_sequence" VALUES('contests',4);
INSERT INTO "sqlite_sequence" VALUES('games',9);
INSERT INTO "sqlite_sequence" VALUES('puzzles',1);
INSERT INTO "sqlite_sequence" VALUES('deals',21);
INSERT INTO "sqlite_sequence" VALUES('announcements',1);
INSERT INTO "sqlite_sequence" VALUES('puzzle_attempts',1);
INSERT INTO "sqlite_sequence" VALUES('solutions',2);
COMMIT;
