-- A store of schema version 1, which every later release must open. Never regenerate it.
-- Red has thrown once and asked to undo. The tokens are host-token, red-token and blue-token.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE drafts (
        kind TEXT NOT NULL, name TEXT NOT NULL, version INTEGER NOT NULL, updated REAL NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (kind, name, version)
    );
INSERT INTO "drafts" VALUES('pack','mine',1,1.79817910675365257261e+09,'house rules "Mine" for tactical
');
CREATE TABLE matches (
        id TEXT PRIMARY KEY, updated REAL NOT NULL, summary TEXT NOT NULL, seating TEXT NOT NULL, save TEXT NOT NULL
    );
INSERT INTO "matches" VALUES('0123456789abcdef',1.79817910675237727169e+09,'{"id": "0123456789abcdef", "game": "throws", "title": "Throws", "packs": [], "options": {}, "seats": {"red": {"bot": null}, "blue": {"bot": null}}, "to_act": ["blue"], "series": null, "ended": false}','{"host": "ea5ac2eb186bca34e2e6ba462c609ebc992b23924d693ab43a94508cb977f18f", "seats": {"red": {"digest": "cf282246b73f1740184179f3989a3429c52dd4cb1b355decad2a01c197d4e3f5", "bot": null, "budget": null, "position": 1, "last": "0 throw"}, "blue": {"digest": "e32155b7af465a390156957c5d330e03949384ce2d0a1bcb5a0a40191ba74e64", "bot": null, "budget": null, "position": 1, "last": ""}}, "notices": [{"number": 1, "kind": "seed", "text": "the host chose the seed, which foretells the dice"}], "undo": {"number": 1, "side": "red", "reason": "dice have been rolled", "waiting": ["blue"]}, "requests": 1}','{
 "format": "hulldown-save",
 "version": 1,
 "game": "throws",
 "options": {},
 "seed": 7,
 "dice": "seeded",
 "match": null,
 "history": [
  {
   "side": "red",
   "choice": "throw",
   "dice": [
    4
   ]
  }
 ],
 "position": {
  "dice": "1702951262580446311",
  "first": null,
  "acting": null,
  "waiting_for": "blue",
  "actions_under_way": 0,
  "begun": true,
  "finished_in_secret": false,
  "winners": [],
  "beaten": [],
  "in_secret": [],
  "ending": null,
  "phase": null,
  "units": [],
  "tracks": {
   "throws": {
    "red": 1
   }
  },
  "terrain": {},
  "counters": {},
  "stack": [
   {
    "in": "step game",
    "at": "decision",
    "variables": {
     "each side": [
      "red",
      "blue"
     ],
     "done side": 2,
     "side": "blue",
     "the chooser": "blue"
    }
   }
  ]
 },
 "scenario": {
  "file": "",
  "text": ""
 },
 "rules": [
  {
   "name": "throws",
   "needs": [],
   "files": [
    {
     "file": "throws.rules",
     "text": "game \"Throws\"\nsides: red, blue\n\ntrack throws on each side: 0\n\nstep game:\n    repeat until game_over:\n        for each side in sides:\n            side chooses:\n                throw:\n                    roll luck: d6\n                    add 1 to side''s throws\n\nvictory \"Ten throws\":\n    side wins when side''s throws is at least 10\n"
    }
   ]
  }
 ]
}
');
COMMIT;
