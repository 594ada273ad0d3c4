BEGIN TRANSACTION;
CREATE TABLE files (
        id TEXT PRIMARY KEY, owner TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, title TEXT NOT NULL,
        shared INTEGER NOT NULL, deleted INTEGER NOT NULL, origin TEXT NOT NULL, latest INTEGER NOT NULL
    );
INSERT INTO "files" VALUES('90192475097fcd54','e629dea9c4d1715803540de267165217','rules','night.rules','Night',1,0,'',2);
INSERT INTO "files" VALUES('03c9e440faeeceba','e629dea9c4d1715803540de267165217','rules','raid.rules','Raid',0,1,'',1);
CREATE TABLE matches (id TEXT PRIMARY KEY, updated REAL NOT NULL, summary TEXT NOT NULL, seating TEXT NOT NULL);
CREATE TABLE notes (member TEXT NOT NULL, topic TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (member, topic));
INSERT INTO "notes" VALUES('e629dea9c4d1715803540de267165217','name','"Secretary"');
INSERT INTO "notes" VALUES('e629dea9c4d1715803540de267165217','seats 0123456789abcdef','"07ba29232ebfdb420b9cca3834b0c2a7 02931cc5a1db41caf79c2d75eacd7234174b25da75a44b96e8eb13db95b46f353c0aaaa19958f18dd386dcd02800c084647d35e142"');
INSERT INTO "notes" VALUES('e629dea9c4d1715803540de267165217','selection','{"picks": {"game": "tactical", "scenario": "duel", "packs": [".90192475097fcd54"], "options": {}, "lists": {}}, "notes": {}}');
CREATE TABLE saves (id TEXT PRIMARY KEY, save TEXT NOT NULL);
CREATE TABLE turns (
        id TEXT NOT NULL, number INTEGER NOT NULL, side TEXT NOT NULL, choice TEXT NOT NULL, dice TEXT NOT NULL,
        PRIMARY KEY (id, number)
    ) WITHOUT ROWID;
CREATE TABLE versions (
        file TEXT NOT NULL, version INTEGER NOT NULL, updated REAL NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (file, version)
    );
INSERT INTO "versions" VALUES('90192475097fcd54',1,1.79867808692613935471e+09,'house rules "Night" for raid
needs fog
');
INSERT INTO "versions" VALUES('90192475097fcd54',2,1.79867808692660546302e+09,'house rules "Night" for raid
needs fog
# later
');
INSERT INTO "versions" VALUES('03c9e440faeeceba',1,1.79867808692743515967e+09,'game "Raid"
');
CREATE INDEX files_by_owner ON files (owner, kind);
COMMIT;
PRAGMA user_version = 3;
