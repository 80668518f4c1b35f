-- Format 2, as the released bot left it when it was killed in the middle of play.
-- sqlite-2.json is what Discord held then. Never change either file.
BEGIN TRANSACTION;
CREATE TABLE bests (
    server_id  TEXT NOT NULL,
    deal_id    INTEGER NOT NULL,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    merit      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    played_for INTEGER NOT NULL, hints INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, deal_id, player_id)
) STRICT;
CREATE TABLE champions (
    server_id TEXT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL,
    role_id   TEXT NOT NULL,
    given     INTEGER NOT NULL,
    PRIMARY KEY (server_id, player_id, role_id)
) STRICT;
CREATE TABLE "days" (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id  TEXT NOT NULL REFERENCES servers (id),
    number     INTEGER,
    deal_id    INTEGER NOT NULL UNIQUE REFERENCES deals (id) DEFERRABLE INITIALLY DEFERRED,
    date       INTEGER NOT NULL,
    opens_at   INTEGER NOT NULL,
    closes_at  INTEGER NOT NULL,
    streak     INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    edit_at    INTEGER NOT NULL,
    scoring    INTEGER NOT NULL DEFAULT 0,
    hints      INTEGER NOT NULL DEFAULT 0,
    first_run  INTEGER NOT NULL DEFAULT 0,
    by_time    INTEGER NOT NULL DEFAULT 0,
    settled    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (server_id, number)
) STRICT;
INSERT INTO "days" VALUES(31468843963,'1258291200012582912',1,31468843963,20818,1798694400000,1798761600000,0,'1258291200020971520','1588064342939533312',1798694454314,1,3,0,0,0);
INSERT INTO "days" VALUES(31468843964,'1258291200012582912',NULL,31468843965,0,1798694444388,1798780844388,0,'1258291200016777216','1588064343904223232',1798694446399,1,3,1,1,0);
INSERT INTO "days" VALUES(31468843965,'1258291200012582912',NULL,31468843966,0,1798694444462,1798780844462,0,'1258291200016777216','1588064344206213120',1798694446475,1,3,1,1,0);
INSERT INTO "days" VALUES(31468843966,'1258291200033554432',1,31468843968,20818,1798694400000,1798761600000,0,'','',0,1,3,0,0,0);
INSERT INTO "days" VALUES(31468843967,'1258291200025165824',1,31468843969,20818,1798694400000,1798761600000,0,'','',0,1,3,0,0,0);
CREATE TABLE deals (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    difficulty INTEGER NOT NULL,
    number     INTEGER,
    cards      TEXT NOT NULL,
    line       TEXT NOT NULL,
    par        INTEGER NOT NULL,
    spare      INTEGER NOT NULL,
    UNIQUE (difficulty, number)
) STRICT;
INSERT INTO "deals" VALUES(31468843963,1,NULL,'4S 3S 3S 9S 4S AS JS KS 2S KS 6S TS KS QS KS 8S JS QS 7S AS 7S 8S 5S JS 3S QS JS 7S 3S 5S TS 2S 5S 5S 4S QS 2S KS 3S QS 7S TS TS JS 9S TS 5S 4S AS 9S 8S 5S 6S 8S AS 9S AS 5S 3S 9S QS AS 7S TS QS 4S 9S 5S TS AS 6S 6S 9S 6S 2S TS 6S 2S QS KS 7S KS 9S 8S 2S 4S 3S 4S 8S KS 7S 2S 7S JS 6S AS 6S 4S JS 8S 2S JS 8S 3S','de gc aj aj ad ig jd ae ad hc ce ab gi gj ba deal ej ed ed ge ge bg bj ib hj bg jh deal dg ie da bg cb dh ig deal eh af af ac ji jg ib di dh jg ji dj ha hb deal ac bj ba bd hd fb fc ci ie deal gj gf fh ch cj ce dg dc ch ca hc id fh ig bc fb if ic gd eb ce ea af fa fa db gh',83,0);
INSERT INTO "deals" VALUES(31468843964,1,1,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd',80,0);
INSERT INTO "deals" VALUES(31468843965,1,NULL,'7S KS KS 5S KS 3S 4S 7S JS 3S 9S 3S 6S 9S 7S QS 6S TS 7S 8S 3S TS KS 4S 2S JS 8S 3S AS 3S 2S 6S 6S 2S 7S AS 3S QS 9S TS 5S QS 9S 7S 5S 3S AS JS TS 5S KS JS 8S KS 8S AS 8S 4S 7S 8S 9S KS TS 9S AS 8S AS 6S 2S 5S 4S QS 7S 2S 6S QS AS JS TS QS 4S 4S 4S 2S JS 5S 2S AS 5S 6S 6S 2S 4S 9S KS QS 9S JS 8S 5S TS JS QS TS','ib ci deal fg ci eg ec cg ea fd be jb dj deal di fi fj bh bd jb jf fd gd bd dh gd gb db bh bh bd ed di ai deal df jh de hd ae hb ha deal ie he ib ia deal jd ej hb ia ig ch ie gb gi jd jh ib ei ia ab aj ea gb eh ab fh hf ga gh gf jf hd fe df df fd cf cf ce bc bc ab ab fc cb dc',84,0);
INSERT INTO "deals" VALUES(31468843966,1,NULL,'8S JS KS KS TS 9S QS JS 9S 5S QS 4S 5S KS 4S 3S 7S QS 9S TS 3S 5S TS 4S 4S QS 2S 8S JS QS 2S 7S 3S 7S AS 2S 9S KS AS 7S 8S 6S JS 8S 8S JS 3S TS AS 3S 3S AS KS AS 2S 2S QS 7S 8S JS 8S 6S 2S 9S 9S JS 7S KS 6S QS 6S KS 6S 5S 3S 7S 4S TS JS TS 5S TS 6S 5S TS 4S 4S 5S 5S 7S 9S 4S 2S AS 3S 8S AS KS 6S AS 6S QS 2S 9S','deal gj bg bg bd be dj bh bh bc gh da dg dg hg jh hc jd hb jh jb gj gd jc deal ic fd jb jc ej ea ei eb ba fd deal ad ac ga fg he fd fh eh fe af fh ae ib ia id dj cf deal cd ac ah hg ch ic be db hd deal fi ef ce eg ia ie ci ec ji hd id jd cf ie be fe ab ac fa ai eh id hc gd',83,0);
INSERT INTO "deals" VALUES(31468843967,2,12,'6S 9H 5S 6S JH 8S 4S TS 9H KS AH 6H TH 5H 3S KS AH 3S TH 8H 3H 2H JS 2H QS 5S 4H 7S 2S JS AH 3H 6S QS 3S 2S 7H 8H 4S KH 8H JS 5S 5H 3H QH 4S 4H KS JH JS 5S QH QS QS KH 4H 3S 7S 2H AH 3H TS KH 6H AS TS 6S 7H 8S 9S 5H QH TH TS TH JH 7H KS 4H 9S 9H 6H AS 5H KH AS 6H 9S 2S 2S 8S QH 7H 9S 7S JH 8S 8H 7S 9H 4S 2H AS','',0,0);
INSERT INTO "deals" VALUES(31468843968,1,NULL,'QS AS 5S 4S 8S QS 3S KS AS 2S 9S 5S 8S 4S 6S AS 7S AS KS 3S AS JS 2S KS 7S QS 6S 6S KS 2S JS 9S 9S 4S 4S 2S 2S 5S 6S 6S AS 9S JS AS 9S TS JS 2S 8S 4S 8S 3S QS 5S QS 7S 2S 6S KS 3S 8S 2S TS AS QS 3S TS 4S 3S TS 8S TS 7S JS 7S 5S 9S 4S 7S KS TS 3S 6S 7S TS 9S 5S 8S KS 5S 9S 8S JS 5S KS JS QS 6S 7S QS JS 3S TS 4S','ef ed gc gb ge if gf bj if ci df dh ab hg deal ae ah ae fe af he hd ga ai deal bd bf df fj fj bh ba ca db ce cf hf bh ca ga fd deal cg bi ch bh ha eb di ei ec ej deal cb ai ae jd ja jd fj bi deal je gc ib eg bf gf jh gc gf db hd bh hc fd di ca ca jd jd da if hi fi ia ah',82,0);
INSERT INTO "deals" VALUES(31468843969,1,NULL,'2S AS 7S 5S 7S AS KS 8S 9S 3S 2S QS TS 7S 9S 7S 2S TS 3S 2S TS QS 4S 8S 7S 9S AS QS JS TS 8S 3S KS 9S 5S KS 4S 7S 7S TS 6S TS AS 6S 5S AS AS 5S JS 3S JS JS 5S 3S 5S 6S AS 4S 8S KS 9S TS QS AS 8S QS 8S 2S 2S 6S QS 6S JS 9S 9S 3S 4S 2S KS 9S 6S KS QS 3S JS 4S 6S JS 3S KS 4S 2S 8S 4S 6S JS KS 7S 5S 4S TS 8S QS 5S','deal ab ai hi ha if da ah he ag ai ja je ih ig gf ji deal ej ef eh ec hc eh ea fe fj gf ji gd ch ib if gh gj ji dh da cg deal cg bg bh cd hc dg dh da bd bi ab db ie ic af cd ce deal ba ba ha ci eg ie fi fc deal ad ai gb ge dh fj fb gf ae jh je aj hd hb fb fj jd je bc db dc ge bg bi',86,0);
CREATE TABLE entries (
    day_id     INTEGER NOT NULL REFERENCES days (id) ON DELETE CASCADE,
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
    points     INTEGER NOT NULL, turned INTEGER NOT NULL DEFAULT 0, done INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (day_id, player_id)
) STRICT;
INSERT INTO "entries" VALUES(31468843963,'1258291200058720256',31468843964,1,1,0,0,499,1,0,0,12,1,1,0);
INSERT INTO "entries" VALUES(31468843964,'1258291200067108864',31468843965,1,1,0,0,499,1,0,0,12,0,1,0);
INSERT INTO "entries" VALUES(31468843965,'1258291200075497472',31468843966,1,1,0,0,499,1,0,0,9,0,1,0);
INSERT INTO "entries" VALUES(31468843963,'1258291200100663296',31468843970,1,1,0,0,499,1,0,0,6,1,1,0);
INSERT INTO "entries" VALUES(31468843964,'1258291200100663296',31468843971,1,1,0,0,499,1,0,0,7,0,1,0);
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    server_id  TEXT NOT NULL,
    deal_id    INTEGER NOT NULL REFERENCES deals (id) DEFERRABLE INITIALLY DEFERRED,
    day_id     INTEGER REFERENCES days (id) ON DELETE CASCADE,
    difficulty INTEGER NOT NULL,
    winning    INTEGER NOT NULL,
    public_in  TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    status     TEXT NOT NULL CHECK (status IN ('open', 'won', 'lost', 'dropped')),
    touch      INTEGER NOT NULL,
    revision   INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    runs       INTEGER NOT NULL,
    hints      INTEGER NOT NULL,
    hinted     INTEGER NOT NULL,
    relaxed    INTEGER NOT NULL,
    assisted   INTEGER NOT NULL,
    played_for INTEGER NOT NULL,
    played_at  INTEGER NOT NULL,
    shared_at  INTEGER NOT NULL,
    log        TEXT NOT NULL
, hinted_tables TEXT NOT NULL DEFAULT '', shared INTEGER NOT NULL DEFAULT 0, plans_shown TEXT NOT NULL DEFAULT '', plan_rest TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO "games" VALUES(31468843963,'1258291200050331648','1258291200012582912',31468843964,NULL,1,1,'',1798694444211,'open',1,2,498,2,0,0,0,0,0,50,1798694444261,0,'da ag','',0,'','');
INSERT INTO "games" VALUES(31468843964,'1258291200058720256','1258291200012582912',31468843963,31468843963,1,1,'',1798694444302,'open',2,1,499,1,0,0,0,0,0,12,1798694444314,0,'ae','',0,'','');
INSERT INTO "games" VALUES(31468843965,'1258291200067108864','1258291200012582912',31468843965,31468843964,1,1,'',1798694444399,'open',2,1,499,1,0,0,0,0,0,12,1798694444411,0,'ib','',0,'','');
INSERT INTO "games" VALUES(31468843966,'1258291200075497472','1258291200012582912',31468843966,31468843965,1,1,'',1798694444475,'open',2,1,499,1,0,0,0,0,0,9,1798694444484,0,'hf','',0,'','');
INSERT INTO "games" VALUES(31468843967,'table:4LPID25GYSBC4547TU7FEKDPRH','',31468843964,NULL,1,1,'1258291200016777216',1798694444493,'open',0,1,499,1,0,0,0,0,0,13,1798694444506,0,'da','',0,'','');
INSERT INTO "games" VALUES(31468843968,'1258291200083886080','1258291200012582912',31468843967,NULL,2,0,'',1798694444604,'open',1,0,500,0,0,1,1,0,0,0,1798694444604,0,'','wnx4xzmgr',0,'jc
jf
ad
jd
af','');
INSERT INTO "games" VALUES(31468843969,'1258291200092274688','1258291200012582912',31468843964,NULL,1,1,'',1798694444634,'lost',1,1,499,1,0,0,0,0,0,16,1798694444650,0,'da','',0,'','');
INSERT INTO "games" VALUES(31468843970,'1258291200100663296','1258291200012582912',31468843963,31468843963,1,1,'',1798694444760,'open',2,1,499,1,0,0,0,0,0,6,1798694444766,0,'ae','',0,'','');
INSERT INTO "games" VALUES(31468843971,'1258291200100663296','1258291200012582912',31468843965,31468843964,1,1,'',1798694444771,'open',4,1,499,1,0,0,0,0,0,7,1798694444778,0,'ib','',0,'','');
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "goose_db_version" VALUES(1,0,1,'2026-12-31 05:20:43');
INSERT INTO "goose_db_version" VALUES(2,1,1,'2026-12-31 05:20:43');
INSERT INTO "goose_db_version" VALUES(3,2,1,'2026-12-31 05:20:43');
CREATE TABLE marks (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    deal_id   INTEGER NOT NULL,
    assisted  INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    PRIMARY KEY (player_id, deal_id)
) STRICT;
CREATE TABLE memberships (
    server_id TEXT PRIMARY KEY
) STRICT;
INSERT INTO "memberships" VALUES('1258291200012582912');
INSERT INTO "memberships" VALUES('1258291200025165824');
INSERT INTO "memberships" VALUES('1258291200033554432');
CREATE TABLE names (
    server_id TEXT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name      TEXT NOT NULL,
    PRIMARY KEY (server_id, player_id)
) STRICT;
INSERT INTO "names" VALUES('1258291200012582912','1258291200050331648','Ann');
INSERT INTO "names" VALUES('1258291200012582912','1258291200058720256','Bob');
INSERT INTO "names" VALUES('1258291200012582912','1258291200067108864','Cy');
INSERT INTO "names" VALUES('1258291200012582912','1258291200075497472','Dee');
INSERT INTO "names" VALUES('1258291200012582912','1258291200092274688','Fay');
INSERT INTO "names" VALUES('1258291200012582912','1258291200083886080','Eve');
INSERT INTO "names" VALUES('1258291200012582912','1258291200100663296','Gus');
CREATE TABLE notices (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    day_id     INTEGER NOT NULL REFERENCES days (id) ON DELETE CASCADE,
    player_id  TEXT NOT NULL,
    first_win  INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    due_at     INTEGER NOT NULL
) STRICT;
CREATE TABLE players (
    id                TEXT PRIMARY KEY,
    difficulty        INTEGER NOT NULL,
    unrestricted_deal INTEGER NOT NULL,
    unrestricted_undo INTEGER NOT NULL,
    two_tap           INTEGER NOT NULL,
    deal_unasked      INTEGER NOT NULL,
    text_board        INTEGER NOT NULL,
    deck              TEXT NOT NULL,
    table_style       TEXT NOT NULL,
    touches           INTEGER NOT NULL,
    streak            INTEGER NOT NULL,
    best_streak       INTEGER NOT NULL,
    streak_day_id     INTEGER NOT NULL,
    streak_until      INTEGER NOT NULL
, streak_latest_day_id INTEGER NOT NULL DEFAULT 0, reset_at_touch INTEGER NOT NULL DEFAULT 0, remind INTEGER NOT NULL DEFAULT 0, remind_at INTEGER NOT NULL DEFAULT 0, card_labels INTEGER NOT NULL DEFAULT 0, tips_shown INTEGER NOT NULL DEFAULT 0, no_challenges INTEGER NOT NULL DEFAULT 0, language TEXT NOT NULL DEFAULT '', locale TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO "players" VALUES('1258291200050331648',1,0,0,0,0,0,'','',1,0,0,0,0,0,0,0,0,0,1,0,'','');
INSERT INTO "players" VALUES('1258291200058720256',0,0,0,0,0,0,'','',2,1,1,31468843963,1798848000000,31468843963,0,0,0,0,1,0,'','');
INSERT INTO "players" VALUES('1258291200067108864',0,0,0,0,0,0,'','',2,0,0,0,0,0,0,0,0,0,1,0,'','');
INSERT INTO "players" VALUES('1258291200075497472',0,0,0,0,0,0,'','',2,0,0,0,0,0,0,0,0,0,1,0,'','');
INSERT INTO "players" VALUES('table:4LPID25GYSBC4547TU7FEKDPRH',0,0,0,0,0,0,'','',0,0,0,0,0,0,0,0,0,0,0,0,'','');
INSERT INTO "players" VALUES('1258291200092274688',1,0,0,0,0,0,'','',1,0,0,0,0,0,0,0,0,0,1,0,'','');
INSERT INTO "players" VALUES('1258291200083886080',2,0,0,0,0,0,'','',1,0,0,0,0,0,0,0,0,0,1,0,'','');
INSERT INTO "players" VALUES('1258291200100663296',0,0,0,0,0,0,'','',4,1,1,31468843963,1798848000000,31468843963,0,0,0,0,1,0,'','');
CREATE TABLE posts (
    day_id     INTEGER NOT NULL REFERENCES days (id) ON DELETE CASCADE,
    channel_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    role_id    TEXT NOT NULL,
    version    INTEGER NOT NULL,
    shown      INTEGER NOT NULL,
    held_until INTEGER NOT NULL,
    failures   INTEGER NOT NULL,
    PRIMARY KEY (day_id, channel_id)
) STRICT;
INSERT INTO "posts" VALUES(31468843963,'1258291200020971520','1588064342939533312','',0,0,0,0);
INSERT INTO "posts" VALUES(31468843964,'1258291200016777216','1588064343904223232','',0,0,0,0);
INSERT INTO "posts" VALUES(31468843965,'1258291200016777216','1588064344206213120','',0,0,0,0);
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
    shown      INTEGER NOT NULL,
    UNIQUE (player_id, puzzle_id)
) STRICT;
INSERT INTO "puzzle_attempts" VALUES(31468843963,'1258291200092274688',31468843963,1798694444581,0,1,'bg',0,0,0);
CREATE TABLE puzzle_stats (
    player_id   TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    solved      INTEGER NOT NULL,
    first_try   INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    form        INTEGER NOT NULL,
    latest_id   INTEGER NOT NULL
) STRICT;
INSERT INTO "puzzle_stats" VALUES('1258291200092274688',0,0,0,0,0,31468843963);
CREATE TABLE puzzles (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    difficulty INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    level      INTEGER NOT NULL,
    lead       TEXT NOT NULL,
    solution   TEXT NOT NULL,
    spare      INTEGER NOT NULL,
    daily      INTEGER NOT NULL,
    day_id     INTEGER UNIQUE REFERENCES days (id) ON DELETE SET NULL,
    UNIQUE (difficulty, number)
) STRICT;
INSERT INTO "puzzles" VALUES(31468843963,1,89932,1,'dh aj id ih ih fa fc ai deal gh ah ib','cd dc hb bd',0,0,NULL);
CREATE TABLE race_stats (
    player_id TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    entered   INTEGER NOT NULL,
    won       INTEGER NOT NULL
) STRICT;
INSERT INTO "race_stats" VALUES('1258291200067108864',1,0);
INSERT INTO "race_stats" VALUES('1258291200075497472',1,0);
INSERT INTO "race_stats" VALUES('1258291200100663296',1,0);
CREATE TABLE races (
    day_id      INTEGER PRIMARY KEY REFERENCES days (id) ON DELETE CASCADE,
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
) STRICT;
INSERT INTO "races" VALUES(31468843964,'1258291200050331648',0,'',86400000,'en',1,'',0,'',0);
INSERT INTO "races" VALUES(31468843965,'1258291200075497472',1,'1258291200083886080',86400000,'en',1,'',0,'',0);
CREATE TABLE requests (
    id      TEXT PRIMARY KEY,
    seen_at INTEGER NOT NULL
) STRICT;
INSERT INTO "requests" VALUES('1588064342966796288',1798694444211);
INSERT INTO "requests" VALUES('1588064343608524801',1798694444388);
INSERT INTO "requests" VALUES('1588064344002789377',1798694444462);
INSERT INTO "requests" VALUES('1588064344304779265',1798694444493);
INSERT INTO "requests" VALUES('1588064344774541313',1798694444604);
INSERT INTO "requests" VALUES('1588064344904564736',1798694444634);
INSERT INTO "requests" VALUES('attempt 18850edfdcad3357d32619f395c34f3a28c0d5ca54d8c46c61ace2eb09f90cfb',1798694444829);
INSERT INTO "requests" VALUES('attempt 861be5489ff9a73f662e4fa940d59fcdc52ce3e315b518ce9498272a67a8ba38',1798694445046);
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
, hints INTEGER NOT NULL DEFAULT 0, assisted INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "results" VALUES(1,31468843969,'1258291200092274688',31468843964,1,0,499,1,16,1,1,1798694444664,0,0);
CREATE TABLE reviews (
    game_id  INTEGER PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    findings TEXT NOT NULL
) STRICT;
CREATE TABLE seats (
    game_id   INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    actions   INTEGER NOT NULL,
    PRIMARY KEY (game_id, player_id)
) STRICT;
INSERT INTO "seats" VALUES(31468843967,'1258291200058720256',1);
INSERT INTO "seats" VALUES(31468843967,'1258291200067108864',0);
CREATE TABLE servers (
    id           TEXT PRIMARY KEY,
    removed_at   INTEGER NOT NULL,
    posting      INTEGER NOT NULL,
    channel_id   TEXT NOT NULL,
    role_id      TEXT NOT NULL,
    minute       INTEGER NOT NULL,
    zone         TEXT NOT NULL,
    difficulty   INTEGER NOT NULL,
    due_at       INTEGER NOT NULL,
    failures     INTEGER NOT NULL,
    problem      TEXT NOT NULL,
    problem_at   INTEGER NOT NULL
, hints INTEGER, announce INTEGER NOT NULL DEFAULT 0, private_thread INTEGER NOT NULL DEFAULT 0, champion_role_id TEXT NOT NULL DEFAULT '', crown_at INTEGER NOT NULL DEFAULT 0, role_problem TEXT NOT NULL DEFAULT '', language TEXT NOT NULL DEFAULT '', bot_left INTEGER NOT NULL DEFAULT 0, used_at INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "servers" VALUES('1258291200012582912',0,1,'1258291200020971520','',0,'UTC',1,1798761600000,0,'',0,NULL,0,0,'',0,'','',0,1798694444053);
INSERT INTO "servers" VALUES('1258291200033554432',0,1,'1258291200037748736','',0,'UTC',1,1798694494829,0,'',0,NULL,0,0,'',0,'','',0,1798694444826);
INSERT INTO "servers" VALUES('1258291200025165824',0,1,'1258291200029360128','',0,'UTC',1,1798694495046,0,'',0,NULL,0,0,'',0,'','',0,1798694445043);
CREATE TABLE shared_tables (
    game_id        INTEGER PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    server_id      TEXT NOT NULL REFERENCES servers (id),
    channel_id     TEXT NOT NULL,
    message_id     TEXT NOT NULL,
    starter_id     TEXT NOT NULL,
    turns          INTEGER NOT NULL,
    language       TEXT NOT NULL,
    last_player_id TEXT NOT NULL,
    turn_at        INTEGER NOT NULL,
    motion         TEXT NOT NULL,
    proposer_id    TEXT NOT NULL,
    edit_at        INTEGER NOT NULL
) STRICT;
INSERT INTO "shared_tables" VALUES(31468843967,'1258291200012582912','1258291200016777216','1588064344344625152','1258291200050331648',0,'en','1258291200058720256',1798694444506,'deal','1258291200067108864',0);
CREATE TABLE solutions (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    deal_id   INTEGER NOT NULL,
    base      TEXT NOT NULL,
    line      TEXT NOT NULL,
    made_at   INTEGER NOT NULL
) STRICT;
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
    longest_losing  INTEGER NOT NULL,
    PRIMARY KEY (player_id, difficulty)
) STRICT;
INSERT INTO "stats" VALUES('1258291200092274688',1,0,1,0,0,0,-1,0,1);
CREATE TABLE totals (
    server_id TEXT NOT NULL,
    period    TEXT NOT NULL,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    merit     INTEGER NOT NULL,
    days      INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    PRIMARY KEY (server_id, period, player_id)
) STRICT;
INSERT INTO "totals" VALUES('1258291200012582912','2026-W53','1258291200058720256',1,1,0);
INSERT INTO "totals" VALUES('1258291200012582912','2026-12','1258291200058720256',1,1,0);
INSERT INTO "totals" VALUES('1258291200012582912','all','1258291200058720256',1,1,0);
INSERT INTO "totals" VALUES('1258291200012582912','2026-W53','1258291200100663296',1,1,0);
INSERT INTO "totals" VALUES('1258291200012582912','2026-12','1258291200100663296',1,1,0);
INSERT INTO "totals" VALUES('1258291200012582912','all','1258291200100663296',1,1,0);
CREATE INDEX servers_due ON servers (due_at) WHERE posting = 1 AND removed_at = 0;
CREATE INDEX deals_spare ON deals (spare, difficulty, number) WHERE spare = 1;
CREATE UNIQUE INDEX games_open ON games (player_id, status, COALESCE(day_id, 0)) WHERE status = 'open';
CREATE INDEX games_by_touch ON games (player_id, touch);
CREATE INDEX games_by_deal ON games (deal_id, player_id, server_id, status);
CREATE INDEX games_by_server ON games (server_id, difficulty, winning, day_id);
CREATE INDEX games_by_day ON games (day_id) WHERE day_id IS NOT NULL;
CREATE INDEX results_recent ON results (player_id, difficulty, id) WHERE counted = 1;
CREATE INDEX results_by_deal ON results (deal_id, player_id);
CREATE INDEX solutions_by_deal ON solutions (player_id, deal_id);
CREATE INDEX solutions_by_age ON solutions (made_at);
CREATE INDEX bests_by_merit ON bests (server_id, deal_id, merit DESC, player_id);
CREATE INDEX bests_by_player ON bests (player_id);
CREATE INDEX entries_by_merit ON entries (day_id, merit DESC, player_id) WHERE listed = 1;
CREATE INDEX entries_by_player ON entries (player_id);
CREATE INDEX entries_forgotten ON entries (day_id) WHERE game_id = 0;
CREATE INDEX totals_by_merit ON totals (server_id, period, merit DESC, player_id);
CREATE INDEX totals_by_player ON totals (player_id);
CREATE INDEX days_to_edit ON days (edit_at) WHERE edit_at > 0;
CREATE INDEX days_to_settle ON days (closes_at) WHERE settled = 0;
CREATE INDEX posts_out_of_date ON posts (day_id) WHERE version > shown;
CREATE INDEX posts_by_message ON posts (message_id);
CREATE INDEX games_dropped ON games (started_at) WHERE status = 'dropped';
CREATE INDEX marks_by_deal ON marks (deal_id);
CREATE INDEX players_to_remind ON players (remind_at) WHERE remind_at > 0;
CREATE INDEX servers_to_crown ON servers (crown_at) WHERE crown_at > 0;
CREATE INDEX names_by_player ON names (player_id);
CREATE INDEX champions_by_player ON champions (player_id);
CREATE INDEX notices_by_day ON notices (day_id);
CREATE INDEX notices_by_player ON notices (player_id);
CREATE INDEX notices_due ON notices (due_at) WHERE due_at > 0;
CREATE INDEX races_by_starter ON races (starter_id, opponent_id);
CREATE INDEX races_by_opponent ON races (opponent_id);
CREATE INDEX shared_tables_by_channel ON shared_tables (server_id, channel_id);
CREATE INDEX shared_tables_by_starter ON shared_tables (starter_id);
CREATE INDEX shared_tables_to_edit ON shared_tables (edit_at) WHERE edit_at > 0;
CREATE INDEX seats_by_player ON seats (player_id);
CREATE INDEX puzzles_by_kind ON puzzles (daily, difficulty, level, id);
CREATE INDEX puzzles_spare ON puzzles (spare, difficulty, level, id) WHERE spare = 1;
CREATE INDEX puzzle_attempts_by_puzzle ON puzzle_attempts (puzzle_id, solved);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('goose_db_version',3);
INSERT INTO "sqlite_sequence" VALUES('days',31468843967);
INSERT INTO "sqlite_sequence" VALUES('deals',31468843969);
INSERT INTO "sqlite_sequence" VALUES('games',31468843971);
INSERT INTO "sqlite_sequence" VALUES('solutions',31468843962);
INSERT INTO "sqlite_sequence" VALUES('notices',31468843962);
INSERT INTO "sqlite_sequence" VALUES('puzzles',31468843963);
INSERT INTO "sqlite_sequence" VALUES('puzzle_attempts',31468843963);
COMMIT;
