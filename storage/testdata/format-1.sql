-- A database of format 1, as the bot wrote it over two days of play, to 2027-01-02 12:01:35 UTC.
-- Every later release must open it whole. Never change this file: a new format gets its own.
BEGIN TRANSACTION;
CREATE TABLE bests (
    server_id  TEXT NOT NULL,
    deal_id    INTEGER NOT NULL,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    merit      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    played_for INTEGER NOT NULL,
    PRIMARY KEY (server_id, deal_id, player_id)
) STRICT;
INSERT INTO "bests" VALUES('1258291200012582912',3,'1258291200033554432',1212,88,0);
INSERT INTO "bests" VALUES('1258291200012582912',4,'1258291200033554432',1214,86,0);
INSERT INTO "bests" VALUES('1258291200012582912',3,'1258291200041943040',1216,84,0);
CREATE TABLE days (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id  TEXT NOT NULL REFERENCES servers (id),
    number     INTEGER NOT NULL,
    deal_id    INTEGER NOT NULL UNIQUE REFERENCES deals (id) DEFERRABLE INITIALLY DEFERRED,
    date       INTEGER NOT NULL,
    opens_at   INTEGER NOT NULL,
    closes_at  INTEGER NOT NULL,
    streak     INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    edit_at    INTEGER NOT NULL,
    UNIQUE (server_id, number)
) STRICT;
INSERT INTO "days" VALUES(1,'1258291200012582912',1,1,20819,1798804800000,1798878600000,0,'1258291200016777216','1585877757986865152',1798891295000);
INSERT INTO "days" VALUES(2,'1258291200012582912',2,5,20820,1798878600000,1798965000000,1,'1258291200016777216','1585877762076311552',1798891295000);
INSERT INTO "days" VALUES(3,'',1,7,20820,1798891260000,1798934400000,0,'','',0);
INSERT INTO "days" VALUES(4,'1258291200067108864',1,10,20820,1798891260000,1798934400000,0,'','',0);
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
INSERT INTO "deals" VALUES(1,1,NULL,'AS 4S 7S JS 2S KS 7S QS AS 4S AS 6S JS 8S 5S 7S TS QS 3S 9S 3S 8S QS 2S 3S 3S KS 3S JS 8S 5S TS 9S TS 9S 7S 5S 8S 4S 2S 3S QS 5S 9S 6S 5S TS 6S JS 4S KS 3S JS 4S KS 8S QS 2S 5S QS KS 4S 8S 7S 9S 6S 2S 4S 3S TS QS 4S 7S AS JS TS 6S JS AS TS 9S 7S 9S 5S 6S KS AS 6S 2S 8S QS AS KS 7S JS 2S KS 9S 8S 2S TS AS 5S 6S','bd fh hf fh cb jc jf fc ce ba cb fj bi ej je bj ga gb cg cg db da bc dg eg de cd eb gc deal ic ie if ih cg ic gi gc gb jc ag da deal af ja ce ah ab deal fd deal he ah ag ea eh hf ed hd eh df ie deal ij hi ig gc cf fi je jc hj bj hb ah db ad de eb bd aj bg gd jd dg ab bc ch he',84,0);
INSERT INTO "deals" VALUES(2,1,9,'9S KS KS 2S KS 3S 5S 2S TS AS JS 5S QS 4S 8S 4S QS QS 4S TS 9S 5S JS AS TS QS QS TS 7S 5S 9S 9S 6S 3S 7S 7S 8S JS TS 4S 2S QS JS AS 5S 5S 6S 6S TS 7S KS 4S KS QS AS 7S 3S 8S 8S 9S 6S JS 3S TS 7S 9S 8S 6S AS 7S JS 3S 6S 5S 8S KS 2S 8S 3S 9S 4S QS 2S JS 4S KS 9S AS 6S 8S 3S 2S 6S 7S 3S 4S 2S JS 2S AS 5S AS KS TS','',0,0);
INSERT INTO "deals" VALUES(3,1,1,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','fh af ca df de cf ec ed bf fj bd da ha aj ch ic ci bc hc gb gf df bd jh jb jg gd ba hb hb fi if gi ba gh jh ij ib ag deal cd eh eg jb cb aj ac ai deal fh ef ae da deal gj ha cg gj ef ac deal ca ih ae ba bj jh fj fj ia deal fd fh he hd dj cd ic id af bc ba bf fc ac gb gb bj gj',84,0);
INSERT INTO "deals" VALUES(4,1,2,'4S 3S AS TS QS 5S 4S 6S 3S KS 2S 9S TS JS KS 5S AS 2S JS 9S 2S AS QS 8S JS 9S JS 5S 8S 8S 6S QS QS QS AS JS 5S KS 4S 6S 5S 8S 4S 6S 4S 4S 6S KS TS 7S 4S 8S 9S KS 2S 6S 3S 2S TS 6S AS 3S KS AS 5S 5S 5S 4S 9S AS TS 9S JS 7S KS TS 3S 7S 3S 7S 7S JS KS TS 9S 6S 2S JS 9S QS 8S 2S 7S QS QS AS 3S 8S TS 7S 3S 8S 2S 7S','gj ci ag gj jb ca bi gc ic deal ac dh cd gd af ci hf deal dc ei bj bi ji fi ia ih ib hg ia ai ai bh ba cd bc ab ch af bf ji ha hb hj ch dc db da db ad deal jh jf fj fg gb fj df fb jf jg fh ef ad fh deal gd gh hj df ej ec ad deal ea fe cf ce bi fb ib id be ei id jh hj hg fh gh hj ja',86,0);
INSERT INTO "deals" VALUES(5,1,NULL,'5S 7S JS KS KS 6S TS 3S QS AS TS JS 8S JS 5S 4S TS QS KS QS KS JS AS 6S AS 7S 3S QS 7S 2S 4S 7S 2S 4S JS 8S 9S 4S 9S 7S 5S AS 8S QS 6S 9S TS JS 4S 2S 2S TS 3S TS 7S TS 8S 2S QS AS JS 4S 4S QS 5S 5S 8S 3S QS 2S 2S 9S 6S 6S 3S KS 3S 2S 8S 3S 7S 4S KS 9S 6S 3S 9S KS 8S 7S 6S AS 5S 5S KS TS AS JS AS 6S 8S 5S 9S 9S','bh ba ci bc ec de ed ej ec ic id cd cd cd de cf gc gc ag da if ie fh ga ad dh hi ie he dh gh hd ai ha jh he ba ah ah jf deal cj aj ha be ic deal ai ch deal dh da jd ji jc jb deal hi gh if bi gi gb cg if fe fi fi fi deal ei ib ch ej de ed dc fd fj fb bd id je ea jf ef fa ab ab bg gc jc',87,0);
INSERT INTO "deals" VALUES(6,1,3,'2S JS 9S TS AS 4S 8S 6S 7S 4S AS 5S 8S KS AS 7S TS TS TS JS JS 5S QS 6S AS 6S 6S TS AS AS 3S JS 4S 6S 7S 4S KS 2S QS 3S 7S KS 8S 2S 2S 7S 3S 5S 9S KS 8S 7S TS 3S JS 6S 2S 3S 4S QS KS 5S KS TS 2S 4S JS QS QS 5S 5S 9S 3S KS 9S 3S TS 7S 8S 8S 5S AS 2S 3S AS 9S 4S 8S 6S 9S 8S KS QS QS 4S 2S JS 9S 5S QS JS 9S 7S 6S','fa df dg da ic ac fh hc fa ij df ig deal hb hd ca af ac ae ja aj af fg ae ca cb db deal cj fc fc ch hj ai ga gj eg jf jb je jg cf ea af ga eb ge ga eg eb ei bc eb bf be bd hd deal fa fa de df ia deal gb ih cg ig gf if bi hg deal cf cf ba ce ig df ef dh hd jg ha bg ag bh je aj be de hi ie je',89,0);
INSERT INTO "deals" VALUES(7,2,NULL,'5S 9S 6S 4H 3S JH 7S 6H JH 2S 2S 3H 7S 2H JS 9S QS 7S QH 9H AS 4H 2H 5H AH KH 4S 6S 8H 6S 9H JS TS KH 8S TH 7H 9H 8H QS 2H 2S 6H 8H JS 4S 9H JH 9S 4S 9S 5H 5H 6H KH TS 5H AS 3S AS 8S TH TS 8H QH AH 7S TH KS 3H 8S 3H 5S QS KS 5S QH JS AH 7H JH QH TH 3S 2H 7H KS QS 7H AH TS 5S 3H 3S KS 6H AS 6S 4H KH 4S 4H 8S 2S','cd fd gf cg ic if ia fh if bg gh jh ej cj ej ec if ei be ed ge ig gi gj jg jg deal jh je bj bc bc bi cb cb cg cg gi fe fc fj hf deal cg dc ie de ji ji gi fj deal gc fh ga ba ic ef ea ag dg dh ae ac dc hd ba bd ah ea de fd df hd hb dh jb fj hf hd deal ai ea fi gd fg dc cf cd hg hd deal cj ic ie jg gi ia dc cg dc cf bf ef ac ad ab ag db gf bf hb bh hc jc',110,0);
INSERT INTO "deals" VALUES(8,1,5,'AS TS 9S QS 9S AS 6S TS 2S 8S 4S 8S QS 4S 3S 9S JS 6S JS 7S 2S 3S AS 9S 7S AS 5S 5S 4S TS KS 8S 7S 7S 2S 2S 5S 5S 4S QS 6S 5S QS KS QS QS KS 9S KS TS KS 4S 3S TS 6S 8S 5S 7S KS 3S 7S JS KS 9S JS 6S TS AS 2S 6S JS 7S 8S 4S 9S 7S 3S 4S QS 5S JS 8S AS AS TS JS 8S TS QS AS 2S 8S 3S 4S 2S 6S JS 2S 9S 6S 3S 3S 5S KS','',0,0);
INSERT INTO "deals" VALUES(9,1,12,'QS 8S JS JS QS 5S JS QS 9S QS 4S 6S 3S 7S QS KS 4S 5S 9S KS 8S 2S KS 3S AS JS JS 5S TS 5S QS TS 9S 5S 6S AS 2S KS 6S 6S 9S 2S 5S 9S 3S 7S 6S 3S 2S KS 5S AS JS 9S 8S TS AS JS 8S 2S 2S TS 7S 6S 9S 3S 2S 4S KS 7S JS 7S 3S 4S QS 4S 4S KS AS 8S 8S 4S 7S 8S TS 8S AS QS 3S TS 5S TS 6S 7S AS 7S KS 9S 4S 6S 2S TS AS 3S','ih if af ai aj ai af ca hf ah bf fi ih ga ge gj gc ec ha he fb fh hf jh deal cj ch eh ei ef ih jh ch eh dh db bh bc db ah deal jh ci ch bd bg dj bd jf jb jh gj je ej eh de deal if ic fi fg fg deal if cg gf bi bj ac deal ag gj fb ef gd ge dh gd hd ie di ac ah hd ef bd dc fc ha ai ch ei ih',88,0);
INSERT INTO "deals" VALUES(10,2,NULL,'3S 3H KS 5S 5S 4S 2H 5H KH 7H 7H 3S 6S 8H TH 4S KS 9H 4S JS KH TH 5H 5S 6H 3H 4H 4S QH AS 7S KS 5H 5H 6H 3S 9H 6S 9H AH 4H 9H 3H AH 2S 6H 8S 2H 9S 5S TS AS 3H 4H 2S 3S AH TH 9S 6S QH 4H 9S 8H 2H JH 8S 7S 6H AH QS 7H 2S 8S JH 6S TH 7H TS 8S 7S 7S 9S AS 8H KH KH TS QH 2H AS JS JS QS JH JH QS 2S KS JS TS QH QS 8H','cd hc jh jc je aj ca ac ha ha hj ag hf ah fa ef ce dc deal ab ha gh aj ag gi jd ej jh ej da db de df jd ej ge gj de deal hj ch ca ce ej eb cd hg deal hf bf bh ie ji ig bg bh bh bc ca fe deal eb ei ij jc fj fj ja ab id ec fd ji fe fj fc ec cb ie ib ic id dh jd bj bh ab ba cb deal ah ab gf ie hi he gd de dj gj ji de fc de ec fc hc',102,0);
INSERT INTO "deals" VALUES(11,1,NULL,'5S 4S 6S KS TS TS 2S 3S 4S AS 2S 6S 7S KS 5S 7S QS AS TS 9S KS QS 5S AS QS 3S TS 3S KS 5S 7S 6S 4S 5S 4S QS 2S 5S 6S 2S 7S 3S 9S 2S 3S AS JS 2S 4S KS JS 8S 6S TS JS 8S AS 8S JS JS 6S KS 3S 7S KS AS TS 4S 9S 7S 4S 8S AS KS 9S AS 3S QS 7S 8S 7S 6S 2S 8S JS 3S TS JS QS QS 8S TS 9S 2S 9S JS 5S 5S 9S 4S 9S 8S QS 6S','fh af ca df de cf ec ed bf fj bd da ha aj ch ic ci bc hc gb gf df bd jh jb jg gd ba hb hb fi if gi ba gh jh ij ib ag deal cd eh eg jb cb aj ac ai deal fh ef ae da deal gj ha cg gj ef ac deal ca ih ae ba bj jh fj fj ia deal fd fh he hd dj cd ic id af bc ba bf fc ac gb gb bj gj',84,1);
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
    points     INTEGER NOT NULL,
    PRIMARY KEY (day_id, player_id)
) STRICT;
INSERT INTO "entries" VALUES(1,'1258291200033554432',1,112139999,1,0,1,1214,86,8,1,95000,99);
INSERT INTO "entries" VALUES(1,'1258291200041943040',2,112160000,1,0,1,1216,84,8,0,0,100);
INSERT INTO "entries" VALUES(1,'1258291200050331648',3,0,1,0,0,500,0,0,0,0,20);
INSERT INTO "entries" VALUES(2,'1258291200033554432',8,0,1,0,0,500,0,0,0,0,20);
INSERT INTO "entries" VALUES(2,'1258291200041943040',9,0,0,1,0,500,0,0,0,0,20);
INSERT INTO "entries" VALUES(2,'1258291200058720256',0,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "entries" VALUES(3,'1258291200050331648',12,0,1,0,0,500,0,0,0,0,20);
INSERT INTO "entries" VALUES(4,'1258291200041943040',15,0,0,0,0,0,0,0,0,0,0);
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
) STRICT;
INSERT INTO "games" VALUES(1,'1258291200033554432','1258291200012582912',1,1,1,1,'',1798804800000,'won',3,91,1214,86,8,1,1,0,0,95000,1798804895000,1798804895000,'bd undo bd fh hf fh cb jc jf fc ce ba cb fj bi ej je bj ga gb cg cg db da bc dg eg de cd eb gc deal ic ie if ih cg ic gi gc gb jc ag da deal af ja ce ah ab deal fd deal he ah ag ea eh hf ed hd eh df ie deal ij hi ig gc cf fi je jc hj bj hb ah db ad de eb bd aj bg gd jd dg ab bc ch he');
INSERT INTO "games" VALUES(2,'1258291200041943040','1258291200012582912',1,1,1,1,'',1798804895000,'won',2,89,1216,84,8,0,0,0,0,0,1798804895000,0,'bd fh hf fh cb jc jf fc ce ba cb fj bi ej je bj ga gb cg cg db da bc dg eg de cd eb gc deal ic ie if ih cg ic gi gc gb jc ag da deal af ja ce ah ab deal fd deal he ah ag ea eh hf ed hd eh df ie deal ij hi ig gc cf fi je jc hj bj hb ah db ad de eb bd aj bg gd jd dg ab bc ch he');
INSERT INTO "games" VALUES(3,'1258291200050331648','1258291200012582912',1,1,1,1,'',1798804895000,'open',2,1,500,0,0,0,0,0,0,0,1798804895000,0,'deal');
INSERT INTO "games" VALUES(4,'1258291200033554432','1258291200012582912',2,NULL,1,0,'',1798804895000,'lost',4,1,500,0,0,0,0,0,0,0,1798804895000,0,'deal');
INSERT INTO "games" VALUES(5,'1258291200033554432','1258291200012582912',3,NULL,1,1,'',1798804895000,'won',5,93,1212,88,8,0,0,0,0,0,1798804895000,0,'fh undo fh undo fh af ca df de cf ec ed bf fj bd da ha aj ch ic ci bc hc gb gf df bd jh jb jg gd ba hb hb fi if gi ba gh jh ij ib ag deal cd eh eg jb cb aj ac ai deal fh ef ae da deal gj ha cg gj ef ac deal ca ih ae ba bj jh fj fj ia deal fd fh he hd dj cd ic id af bc ba bf fc ac gb gb bj gj');
INSERT INTO "games" VALUES(6,'1258291200033554432','1258291200012582912',4,NULL,1,1,'',1798804895000,'won',6,91,1214,86,8,0,0,0,0,0,1798804895000,0,'gj ci ag gj jb ca bi gc ic deal ac dh cd gd af ci hf deal dc ei bj bi ji fi ia ih ib hg ia ai ai bh ba cd bc ab ch af bf ji ha hb hj ch dc db da db ad deal jh jf fj fg gb fj df fb jf jg fh ef ad fh deal gd gh hj df ej ec ad deal ea fe cf ce bi fb ib id be ei id jh hj hg fh gh hj ja');
INSERT INTO "games" VALUES(7,'1258291200041943040','1258291200012582912',3,NULL,1,1,'',1798804895000,'won',3,89,1216,84,8,0,0,0,0,0,1798804895000,0,'fh af ca df de cf ec ed bf fj bd da ha aj ch ic ci bc hc gb gf df bd jh jb jg gd ba hb hb fi if gi ba gh jh ij ib ag deal cd eh eg jb cb aj ac ai deal fh ef ae da deal gj ha cg gj ef ac deal ca ih ae ba bj jh fj fj ia deal fd fh he hd dj cd ic id af bc ba bf fc ac gb gb bj gj');
INSERT INTO "games" VALUES(8,'1258291200033554432','1258291200012582912',5,2,1,1,'',1798891295000,'open',8,1,500,0,0,0,0,0,0,0,1798891295000,0,'deal');
INSERT INTO "games" VALUES(9,'1258291200041943040','1258291200012582912',5,2,1,1,'',1798891295000,'open',5,1,500,0,0,0,0,0,0,0,1798891295000,0,'deal');
INSERT INTO "games" VALUES(11,'1258291200041943040','1258291200012582912',6,NULL,1,1,'',1798891295000,'won',6,94,1211,89,8,0,0,0,1,0,1798891295000,0,'fa df dg da ic ac fh hc fa ij df ig deal hb hd ca af ac ae ja aj af fg ae ca cb db deal cj fc fc ch hj ai ga gj eg jf jb je jg cf ea af ga eb ge ga eg eb ei bc eb bf be bd hd deal fa fa de df ia deal gb ih cg ig gf if bi hg deal cf cf ba ce ig df ef dh hd jg ha bg ag bh je aj be de hi ie je');
INSERT INTO "games" VALUES(12,'1258291200050331648','',7,3,2,1,'',1798891295000,'open',4,1,500,0,0,0,0,0,0,0,1798891295000,0,'deal');
INSERT INTO "games" VALUES(13,'1258291200033554432','1258291200012582912',8,NULL,1,0,'',1798891295000,'dropped',9,0,500,0,0,0,0,0,0,0,1798891295000,0,'');
INSERT INTO "games" VALUES(14,'1258291200033554432','1258291200012582912',9,NULL,1,1,'1258291200016777216',1798891295000,'open',10,22,579,21,1,0,0,1,0,0,1798891295000,0,'deal undo ih if af ai aj ai af ca hf ah bf fi ih ga ge gj gc ec ha he');
INSERT INTO "games" VALUES(15,'1258291200041943040','1258291200067108864',10,4,2,1,'',1798891295000,'open',8,0,500,0,0,0,0,0,0,0,1798891295000,0,'');
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "goose_db_version" VALUES(1,0,1,'2026-12-25 04:32:01');
INSERT INTO "goose_db_version" VALUES(2,1,1,'2026-12-25 04:32:01');
CREATE TABLE marks (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    deal_id   INTEGER NOT NULL,
    assisted  INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    PRIMARY KEY (player_id, deal_id)
) STRICT;
INSERT INTO "marks" VALUES('1258291200033554432',1,0,1);
INSERT INTO "marks" VALUES('1258291200041943040',1,0,1);
INSERT INTO "marks" VALUES('1258291200033554432',3,0,1);
INSERT INTO "marks" VALUES('1258291200033554432',4,0,1);
INSERT INTO "marks" VALUES('1258291200041943040',3,0,1);
INSERT INTO "marks" VALUES('1258291200041943040',6,1,1);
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
) STRICT;
INSERT INTO "players" VALUES('1258291200033554432',1,0,1,1,0,0,'','dark',10,2,2,2,1799051400000);
INSERT INTO "players" VALUES('1258291200041943040',1,0,0,0,0,0,'','',8,2,2,2,1799051400000);
INSERT INTO "players" VALUES('1258291200050331648',0,0,0,0,0,0,'','',4,2,2,3,1799020800000);
CREATE TABLE requests (
    id      TEXT PRIMARY KEY,
    seen_at INTEGER NOT NULL
) STRICT;
INSERT INTO "requests" VALUES('1585877762135031810',1798891295000);
INSERT INTO "requests" VALUES('1585877762185363458',1798891295000);
INSERT INTO "requests" VALUES('1585877762252472322',1798891295000);
INSERT INTO "requests" VALUES('1585877762449604608',1798891295000);
INSERT INTO "requests" VALUES('1585877762659319809',1798891295000);
INSERT INTO "requests" VALUES('1585877762902589442',1798891295000);
INSERT INTO "requests" VALUES('1585877762957115392',1798891295000);
INSERT INTO "requests" VALUES('1585877763275882496',1798891295000);
INSERT INTO "requests" VALUES('1585877763489792002',1798891295000);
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
) STRICT;
INSERT INTO "results" VALUES(1,1,'1258291200033554432',1,1,1,1214,86,95000,1,1,1798804895000);
INSERT INTO "results" VALUES(2,2,'1258291200041943040',1,1,1,1216,84,0,1,1,1798804895000);
INSERT INTO "results" VALUES(3,4,'1258291200033554432',2,1,0,500,0,0,1,1,1798804895000);
INSERT INTO "results" VALUES(4,5,'1258291200033554432',3,1,1,1212,88,0,1,1,1798804895000);
INSERT INTO "results" VALUES(5,6,'1258291200033554432',4,1,1,1214,86,0,1,1,1798804895000);
INSERT INTO "results" VALUES(6,7,'1258291200041943040',3,1,1,1216,84,0,1,1,1798804895000);
INSERT INTO "results" VALUES(7,11,'1258291200041943040',6,1,1,1211,89,0,0,1,1798891295000);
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
) STRICT;
INSERT INTO "servers" VALUES('1258291200012582912',0,1,'1258291200016777216','1258291200020971520',570,'Europe/Berlin',1,1798965000000,0,'',0);
INSERT INTO "servers" VALUES('',0,0,'','',0,'UTC',2,0,0,'',0);
INSERT INTO "servers" VALUES('1258291200067108864',1798891295000,0,'','',0,'UTC',2,0,0,'',0);
CREATE TABLE solutions (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    deal_id   INTEGER NOT NULL,
    base      TEXT NOT NULL,
    line      TEXT NOT NULL,
    made_at   INTEGER NOT NULL
) STRICT;
INSERT INTO "solutions" VALUES(1,'1258291200041943040',6,'','fa df dg da ic ac fh hc fa ij df ig deal hb hd ca af ac ae ja aj af fg ae ca cb db deal cj fc fc ch hj ai ga gj eg jf jb je jg cf ea af ga eb ge ga eg eb ei bc eb bf be bd hd deal fa fa de df ia deal gb ih cg ig gf if bi hg deal cf cf ba ce ig df ef dh hd jg ha bg ag bh je aj be de hi ie je',1798891295000);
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
INSERT INTO "stats" VALUES('1258291200033554432',1,3,1,0,1214,86,2,2,1);
INSERT INTO "stats" VALUES('1258291200041943040',1,2,0,1,1216,84,0,2,0);
CREATE TABLE totals (
    server_id TEXT NOT NULL,
    period    TEXT NOT NULL,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    merit     INTEGER NOT NULL,
    days      INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    PRIMARY KEY (server_id, period, player_id)
) STRICT;
INSERT INTO "totals" VALUES('1258291200012582912','2026-W53','1258291200033554432',119,2,1);
INSERT INTO "totals" VALUES('1258291200012582912','2027-01','1258291200033554432',119,2,1);
INSERT INTO "totals" VALUES('1258291200012582912','all','1258291200033554432',119,2,1);
INSERT INTO "totals" VALUES('1258291200012582912','2026-W53','1258291200041943040',100,1,1);
INSERT INTO "totals" VALUES('1258291200012582912','2027-01','1258291200041943040',100,1,1);
INSERT INTO "totals" VALUES('1258291200012582912','all','1258291200041943040',100,1,1);
INSERT INTO "totals" VALUES('1258291200012582912','2026-W53','1258291200050331648',20,1,0);
INSERT INTO "totals" VALUES('1258291200012582912','2027-01','1258291200050331648',20,1,0);
INSERT INTO "totals" VALUES('1258291200012582912','all','1258291200050331648',20,1,0);
INSERT INTO "totals" VALUES('','2026-W53','1258291200050331648',20,1,0);
INSERT INTO "totals" VALUES('','2027-01','1258291200050331648',20,1,0);
INSERT INTO "totals" VALUES('','all','1258291200050331648',20,1,0);
CREATE INDEX servers_due ON servers (due_at) WHERE posting = 1 AND removed_at = 0;
CREATE INDEX deals_spare ON deals (spare, difficulty, number) WHERE spare = 1;
CREATE INDEX days_to_edit ON days (edit_at) WHERE edit_at > 0;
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('goose_db_version',2);
INSERT INTO "sqlite_sequence" VALUES('deals',11);
INSERT INTO "sqlite_sequence" VALUES('days',4);
INSERT INTO "sqlite_sequence" VALUES('games',15);
INSERT INTO "sqlite_sequence" VALUES('solutions',1);
COMMIT;
