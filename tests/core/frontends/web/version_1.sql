-- A store of schema version 1 with every kind of row that the workbench keeps. Every later release must open it.
-- Never regenerate it. The visitor's cookie is 32 ones.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE drafts (
        kind TEXT NOT NULL, name TEXT NOT NULL, version INTEGER NOT NULL, updated REAL NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (kind, name, version)
    );
INSERT INTO "drafts" VALUES('army','patrol.yaml',1,1.79819030162391376497e+09,'game: tank_battles
units: [{type: tank_1}, {type: trooper, count: 27}]
');
INSERT INTO "drafts" VALUES('campaign of tank_war','the_long_haul.json',1,1.79819031989786434167e+09,'{
 "format": "hulldown-campaign",
 "version": 1,
 "id": "c688eb71-b799-41cd-b179-afe3f9a6f643",
 "game": "convoy",
 "title": "The long haul",
 "options": {},
 "carried": {
  "tracks": {},
  "sides": {
   "red": {
    "fame": 0
   },
   "blue": {
    "fame": 0
   }
  },
  "crews": [
   {
    "id": "boss",
    "side": "red",
    "type": "tank",
    "tracks": {
     "xp": 50,
     "knows": []
    }
   },
   {
    "id": "t1",
    "side": "red",
    "type": "tank",
    "tracks": {
     "xp": 20,
     "knows": []
    }
   },
   {
    "id": "t2",
    "side": "red",
    "type": "tank",
    "tracks": {
     "xp": 20,
     "knows": []
    }
   },
   {
    "id": "r1",
    "side": "red",
    "type": "car",
    "tracks": {
     "xp": 20,
     "knows": []
    }
   },
   {
    "id": "brute",
    "side": "blue",
    "type": "tank",
    "tracks": {
     "xp": 20,
     "knows": []
    }
   },
   {
    "id": "b1",
    "side": "blue",
    "type": "car",
    "tracks": {
     "xp": 20,
     "knows": []
    }
   },
   {
    "id": "b2",
    "side": "blue",
    "type": "car",
    "tracks": {
     "xp": 20,
     "knows": []
    }
   }
  ]
 },
 "games": [
  {
   "played": "at a table",
   "winners": [
    "red"
   ],
   "lost": [],
   "kills": []
  }
 ],
 "training": [],
 "fresh": {
  "tracks": {},
  "sides": {
   "red": {
    "fame": 0
   },
   "blue": {
    "fame": 0
   }
  },
  "crews": [
   {
    "id": "boss",
    "side": "red",
    "type": "tank",
    "tracks": {
     "xp": 30,
     "knows": []
    }
   },
   {
    "id": "t1",
    "side": "red",
    "type": "tank",
    "tracks": {
     "xp": 0,
     "knows": []
    }
   },
   {
    "id": "t2",
    "side": "red",
    "type": "tank",
    "tracks": {
     "xp": 0,
     "knows": []
    }
   },
   {
    "id": "r1",
    "side": "red",
    "type": "car",
    "tracks": {
     "xp": 0,
     "knows": []
    }
   },
   {
    "id": "brute",
    "side": "blue",
    "type": "tank",
    "tracks": {
     "xp": 0,
     "knows": []
    }
   },
   {
    "id": "b1",
    "side": "blue",
    "type": "car",
    "tracks": {
     "xp": 0,
     "knows": []
    }
   },
   {
    "id": "b2",
    "side": "blue",
    "type": "car",
    "tracks": {
     "xp": 0,
     "knows": []
    }
   }
  ]
 },
 "armies": {
  "red": {
   "file": "guards.yaml",
   "text": "version: 1\ngame: convoy\ntitle: The Guards\ntracks: {radio: yes}\nplatoons:\n  - units:\n      - {type: tank, id: boss, markers: [leader], tracks: {xp: 30}}\n      - {type: tank, id: t, count: 2}\nunits:\n  - {type: car}\n"
  },
  "blue": {
   "file": "raiders.yaml",
   "text": "game: convoy\ntitle: The Raiders\nunits:\n  - {type: tank, id: brute}\n  - {type: car, count: 2}\n"
  }
 },
 "scenarios": [
  {
   "file": "road.yaml",
   "text": "game: convoy\ntitle: The road\nsides:\n  red: {army: guards.yaml}\n  blue: {army: raiders}\n",
   "armies": {}
  },
  {
   "file": "road.yaml",
   "text": "game: convoy\ntitle: The road\nsides:\n  red: {army: guards.yaml}\n  blue: {army: raiders}\n",
   "armies": {}
  }
 ],
 "rules": [
  {
   "name": "convoy",
   "needs": [],
   "files": [
    {
     "file": "convoy.rules",
     "text": "game \"Convoy\"\n    \"A small game with army lists and crews that learn.\"\nsides: red, blue\nboard: 4 by 4 squares\n\nchart skills(skill): price\n    lucky: 50\n    quick: 50\n\nunit car:\n    price_paid: 40\nunit tank:\n    price_paid: 100\n\ntrack budget: 400\ntrack platoon on each unit: 0\ntrack radio on each side: no\ntrack fame on each side: 0, carried over\ntrack xp on each unit: 0, carried over\ntrack knows on each unit: a group of skill, carried over\ntrack hurt on each unit: 0\nmarker leader on each unit\n\nvalue cost(unit: unit): unit''s price_paid + (25 if unit has leader otherwise 0) + 200 * number of unit''s knows\nvalue points(side: side): total of (side''s reserves giving cost(it)) + (5 if side''s radio otherwise 0)\n\ncheck affordable(side: side):\n    \"Leave out a unit.\"\n    require points(side) is at most budget, \"{side} has {points(side)} points, and may have {budget}\"\n\ncheck evenly_matched(side: side):\n    require any side''s reserves when any reserves, \"{side} has no army\"\n\ncheck led(unit: unit):\n    require any (unit''s side''s reserves with leader where its platoon is unit''s platoon) when unit''s platoon > 0, \"platoon {unit''s platoon} has no leader\"\n\nstep game:\n    repeat 2 times:\n        for each side in sides:\n            side chooses:\n                ambush(raider: unit in side''s reserves, prey: unit in side''s opponent''s reserves):\n                    record_kill(raider, prey)\n                    add 1 to raider''s hurt\n                    remove prey\n                wait:\n                    add 0 to budget\n    for each survivor in reserves:\n        record_survivor(survivor)\n    red wins\n\nstep record_kill(killer: unit, victim: unit):\n    add victim''s price_paid / 10 to killer''s xp\n    add 1 to killer''s side''s fame\n\nstep record_survivor(survivor: unit):\n    add 20 to survivor''s xp\n\nstep train(crew: unit):\n    if crew''s xp is at least 50:\n        crew''s side may study:\n            subtract 50 from crew''s xp\n            roll lesson: d6\n            add (lucky if lesson is at most 3 otherwise quick) to crew''s knows\n\nvictory \"Wiped out\":\n    side wins when no side''s opponent''s reserves\n"
    }
   ]
  }
 ]
}
');
INSERT INTO "drafts" VALUES('rules','steady.rules',1,1.79819032309701418875e+09,'house rules "Steady" for tactical
rule "Steady":
    add 1 to hit_number
');
INSERT INTO "drafts" VALUES('scenario','ambush.yaml',1,1.79819033770475411419e+09,'game: tactical
title: Ambush
first: red
units:
- {id: r1, type: tank, side: red, at: D2}
- {id: r2, type: artillery, side: red, at: F1}
- {id: r3, type: soldier, side: red, at: E3}
- {id: b1, type: soldier, side: blue, at: C4}
- {id: b2, type: tank, side: blue, at: E4}
- {id: b3, type: soldier, side: blue, at: H8}
- {id: b4, type: tank, side: blue, at: A8}
');
INSERT INTO "drafts" VALUES('comparison','11111111111111111111111111111111',1,1.79819035623563838006e+09,'{"result": {"game": "tactical", "title": "Steady", "verdict": "The balance really changes with greedy bots, but not clearly with random bots.", "warnings": ["The bots disagree: wins for the first player move by -3.0 points with random bots, but by -42.0 with greedy bots. The effect depends on how well the game is played, so give more weight to the stronger bot."], "interrupted": false, "results": [{"bots": "random", "option": {}, "label": "random bots", "before": {"game": "tactical", "packs": [], "scenario": "ambush", "options": {"size": "8", "ranges": "long", "pushing": "on_a_hit", "centre": "blocks", "easy_hits": "no", "race_only": "no", "army": "mixed"}, "games": 100, "wins": {"red": 26, "blue": 74}, "draws": 0, "unfinished": 0, "endings": {"Breakthrough": 77, "Wipe out a type": 23}, "decisions": 4791, "seconds": 0.0023838111017852625, "engine": "wasm", "bots": {"red": "random", "blue": "random"}, "seed": 0, "first_player_wins": 26, "dead_ends": 0, "interrupted": false, "rules_never_fired": ["Short ranges", "The armies come first", "Easy hits", "The centre of the small board", "The middle sixteen", "Hold the centre", "No units left", "Out of time"], "actions_never_taken": ["deploy"], "budget": 200, "by_first": {"red": {"games": 100, "wins": {"red": 26, "blue": 74}}}, "lengths": [{"from": 5, "to": 5, "games": 1}, {"from": 6, "to": 6, "games": 2}, {"from": 8, "to": 9, "games": 2}, {"from": 14, "to": 15, "games": 11}, {"from": 16, "to": 19, "games": 8}, {"from": 20, "to": 23, "games": 4}, {"from": 24, "to": 27, "games": 7}, {"from": 28, "to": 31, "games": 7}, {"from": 32, "to": 39, "games": 10}, {"from": 40, "to": 47, "games": 9}, {"from": 48, "to": 55, "games": 7}, {"from": 56, "to": 63, "games": 6}, {"from": 64, "to": 79, "games": 12}, {"from": 80, "to": 95, "games": 5}, {"from": 96, "to": 111, "games": 1}, {"from": 112, "to": 127, "games": 4}, {"from": 128, "to": 159, "games": 3}, {"from": 192, "to": 223, "games": 1}], "figures": {"outcomes": {"first player wins": {"estimate": 0.26, "low": 0.1840469841309196, "high": 0.3537098952781986}, "another player wins": {"estimate": 0.74, "low": 0.6462901047218014, "high": 0.8159530158690803}, "drawn": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "unfinished": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}}, "wins": {"red": {"estimate": 0.26, "low": 0.1840469841309196, "high": 0.3537098952781986}, "blue": {"estimate": 0.74, "low": 0.6462901047218014, "high": 0.8159530158690803}}, "endings": {"Breakthrough": {"estimate": 0.77, "low": 0.6784561689907251, "high": 0.8415673416740168}, "Wipe out a type": {"estimate": 0.23, "low": 0.15843265832598308, "high": 0.32154383100927486}}, "length": {"decisions": {"estimate": 47.91, "low": 40.727735785400775, "high": 55.09226421459922}}, "fielded": {"red soldier": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "red tank": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "red artillery": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "blue soldier": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "blue tank": {"estimate": 2.0, "low": 2.0, "high": 2.0}}, "survivors": {"red soldier": {"estimate": 0.96, "low": 0.920921616210924, "high": 0.9990783837890759}, "red tank": {"estimate": 0.91, "low": 0.8529293350774672, "high": 0.9670706649225329}, "red artillery": {"estimate": 0.92, "low": 0.8658984274488986, "high": 0.9741015725511015}, "blue soldier": {"estimate": 1.77, "low": 1.6814651422692792, "high": 1.8585348577307208}, "blue tank": {"estimate": 1.78, "low": 1.69270914769002, "high": 1.86729085230998}}, "rules": {"Short ranges": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "The armies come first": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Long shots": {"estimate": 1.07, "low": 0.856600848179539, "high": 1.2833991518204613}, "Easy hits": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Tanks fire and move": {"estimate": 1.68, "low": 1.2965303953876233, "high": 2.0634696046123766}, "Artillery fires twice": {"estimate": 12.73, "low": 10.858657974051036, "high": 14.601342025948965}, "Soldiers push": {"estimate": 0.15, "low": 0.05915939203776674, "high": 0.24084060796223325}, "Breakthrough": {"estimate": 0.77, "low": 0.6860771426132418, "high": 0.8539228573867582}, "The centre of the small board": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "The middle sixteen": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Hold the centre": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Wipe out a type": {"estimate": 0.23, "low": 0.14607714261324178, "high": 0.31392285738675824}, "No units left": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Out of time": {"estimate": 0.0, "low": 0.0, "high": 0.0}}, "actions": {"move": {"estimate": 35.09, "low": 29.869197106214102, "high": 40.310802893785905}, "attack": {"estimate": 1.59, "low": 1.3178870832118954, "high": 1.8621129167881048}, "end_turn": {"estimate": 11.12, "low": 9.276184490755778, "high": 12.96381550924422}, "deploy": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "destroy": {"estimate": 0.07, "low": 0.019118316066685064, "high": 0.12088168393331494}, "push": {"estimate": 0.04, "low": 0.0009216162109241047, "high": 0.07907838378907589}}}, "checksum": "2c4efd4313", "warnings": []}, "after": {"game": "tactical", "packs": ["steady"], "scenario": "ambush", "options": {"size": "8", "ranges": "long", "pushing": "on_a_hit", "centre": "blocks", "easy_hits": "no", "race_only": "no", "army": "mixed"}, "games": 100, "wins": {"red": 23, "blue": 77}, "draws": 0, "unfinished": 0, "endings": {"Breakthrough": 79, "Wipe out a type": 21}, "decisions": 4927, "seconds": 0.018396117112386923, "engine": "wasm", "bots": {"red": "random", "blue": "random"}, "seed": 0, "first_player_wins": 23, "dead_ends": 0, "interrupted": false, "rules_never_fired": ["Short ranges", "The armies come first", "Easy hits", "The centre of the small board", "The middle sixteen", "Hold the centre", "No units left", "Out of time"], "actions_never_taken": ["deploy"], "budget": 200, "by_first": {"red": {"games": 100, "wins": {"red": 23, "blue": 77}}}, "lengths": [{"from": 6, "to": 6, "games": 3}, {"from": 8, "to": 9, "games": 1}, {"from": 14, "to": 15, "games": 10}, {"from": 16, "to": 19, "games": 8}, {"from": 20, "to": 23, "games": 5}, {"from": 24, "to": 27, "games": 9}, {"from": 28, "to": 31, "games": 6}, {"from": 32, "to": 39, "games": 12}, {"from": 40, "to": 47, "games": 9}, {"from": 48, "to": 55, "games": 6}, {"from": 56, "to": 63, "games": 6}, {"from": 64, "to": 79, "games": 10}, {"from": 80, "to": 95, "games": 4}, {"from": 96, "to": 111, "games": 1}, {"from": 112, "to": 127, "games": 5}, {"from": 128, "to": 159, "games": 2}, {"from": 160, "to": 191, "games": 1}, {"from": 192, "to": 223, "games": 2}], "figures": {"outcomes": {"first player wins": {"estimate": 0.23, "low": 0.15843265832598308, "high": 0.32154383100927486}, "another player wins": {"estimate": 0.77, "low": 0.6784561689907251, "high": 0.8415673416740168}, "drawn": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "unfinished": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}}, "wins": {"red": {"estimate": 0.23, "low": 0.15843265832598308, "high": 0.32154383100927486}, "blue": {"estimate": 0.77, "low": 0.6784561689907251, "high": 0.8415673416740168}}, "endings": {"Breakthrough": {"estimate": 0.79, "low": 0.7002003108844285, "high": 0.8583434598295537}, "Wipe out a type": {"estimate": 0.21, "low": 0.14165654017044624, "high": 0.29979968911557153}}, "length": {"decisions": {"estimate": 49.27, "low": 41.42284635176776, "high": 57.11715364823225}}, "fielded": {"red soldier": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "red tank": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "red artillery": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "blue soldier": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "blue tank": {"estimate": 2.0, "low": 2.0, "high": 2.0}}, "survivors": {"red soldier": {"estimate": 0.97, "low": 0.9359813185838083, "high": 1.0040186814161915}, "red tank": {"estimate": 0.9, "low": 0.8401736873400714, "high": 0.9598263126599287}, "red artillery": {"estimate": 0.94, "low": 0.892640126511328, "high": 0.9873598734886719}, "blue soldier": {"estimate": 1.85, "low": 1.7734108954835885, "high": 1.9265891045164116}, "blue tank": {"estimate": 1.84, "low": 1.7616399635022875, "high": 1.9183600364977127}}, "rules": {"Short ranges": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "The armies come first": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Long shots": {"estimate": 1.21, "low": 0.9420104678035057, "high": 1.4779895321964942}, "Easy hits": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Tanks fire and move": {"estimate": 1.95, "low": 1.5082249998092547, "high": 2.391775000190745}, "Artillery fires twice": {"estimate": 12.93, "low": 10.990533219771722, "high": 14.869466780228278}, "Soldiers push": {"estimate": 0.12, "low": 0.03884764117334784, "high": 0.20115235882665217}, "Breakthrough": {"estimate": 0.79, "low": 0.7087741668632983, "high": 0.8712258331367018}, "The centre of the small board": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "The middle sixteen": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Hold the centre": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Wipe out a type": {"estimate": 0.21, "low": 0.1287741668632982, "high": 0.2912258331367018}, "No units left": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Out of time": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Steady": {"estimate": 1.86, "low": 1.4901075634341194, "high": 2.2298924365658808}}, "actions": {"move": {"estimate": 36.17, "low": 30.417468179595076, "high": 41.92253182040493}, "attack": {"estimate": 1.86, "low": 1.4901075634341194, "high": 2.2298924365658808}, "end_turn": {"estimate": 11.15, "low": 9.247984239257404, "high": 13.052015760742597}, "deploy": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "destroy": {"estimate": 0.06, "low": 0.012640126511327988, "high": 0.10735987348867201}, "push": {"estimate": 0.03, "low": 0.0, "high": 0.06401868141619166}}}, "checksum": "2c1f4f321f", "warnings": []}, "first_player_change": {"estimate": -0.03, "low": -0.14791280196542034, "high": 0.08895013079212419}, "real": false, "verdict": "With random bots, the first player wins 23.0% of games, against 26.0% before (-3.0 points, 95% interval -14.8 to +8.9). That could be luck; more games would tell.", "changes": {"outcomes": {"first player wins": {"before": {"estimate": 0.26, "low": 0.1840469841309196, "high": 0.3537098952781986}, "after": {"estimate": 0.23, "low": 0.15843265832598308, "high": 0.32154383100927486}, "change": {"estimate": -0.03, "low": -0.14791280196542034, "high": 0.08895013079212419}, "real": false}, "another player wins": {"before": {"estimate": 0.74, "low": 0.6462901047218014, "high": 0.8159530158690803}, "after": {"estimate": 0.77, "low": 0.6784561689907251, "high": 0.8415673416740168}, "change": {"estimate": 0.030000000000000027, "low": -0.08895013079212413, "high": 0.14791280196542028}, "real": false}, "drawn": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "change": {"estimate": 0.0, "low": -0.03699349876899626, "high": 0.03699349876899626}, "real": false}, "unfinished": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "change": {"estimate": 0.0, "low": -0.03699349876899626, "high": 0.03699349876899626}, "real": false}}, "wins": {"red": {"before": {"estimate": 0.26, "low": 0.1840469841309196, "high": 0.3537098952781986}, "after": {"estimate": 0.23, "low": 0.15843265832598308, "high": 0.32154383100927486}, "change": {"estimate": -0.03, "low": -0.14791280196542034, "high": 0.08895013079212419}, "real": false}, "blue": {"before": {"estimate": 0.74, "low": 0.6462901047218014, "high": 0.8159530158690803}, "after": {"estimate": 0.77, "low": 0.6784561689907251, "high": 0.8415673416740168}, "change": {"estimate": 0.030000000000000027, "low": -0.08895013079212413, "high": 0.14791280196542028}, "real": false}}, "endings": {"Breakthrough": {"before": {"estimate": 0.77, "low": 0.6784561689907251, "high": 0.8415673416740168}, "after": {"estimate": 0.79, "low": 0.7002003108844285, "high": 0.8583434598295537}, "change": {"estimate": 0.020000000000000018, "low": -0.0948297372614723, "high": 0.13424141760906375}, "real": false}, "Wipe out a type": {"before": {"estimate": 0.23, "low": 0.15843265832598308, "high": 0.32154383100927486}, "after": {"estimate": 0.21, "low": 0.14165654017044624, "high": 0.29979968911557153}, "change": {"estimate": -0.020000000000000018, "low": -0.13424141760906377, "high": 0.09482973726147237}, "real": false}}, "length": {"decisions": {"before": {"estimate": 47.91, "low": 40.727735785400775, "high": 55.09226421459922}, "after": {"estimate": 49.27, "low": 41.42284635176776, "high": 57.11715364823225}, "change": {"estimate": 1.3600000000000065, "low": -9.277797686893516, "high": 11.997797686893529}, "real": false}}, "fielded": {"red soldier": {"before": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "after": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "red tank": {"before": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "after": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "red artillery": {"before": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "after": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "blue soldier": {"before": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "after": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "blue tank": {"before": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "after": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}}, "survivors": {"red soldier": {"before": {"estimate": 0.96, "low": 0.920921616210924, "high": 0.9990783837890759}, "after": {"estimate": 0.97, "low": 0.9359813185838083, "high": 1.0040186814161915}, "change": {"estimate": 0.010000000000000009, "low": -0.0418111065782488, "high": 0.06181110657824874}, "real": false}, "red tank": {"before": {"estimate": 0.91, "low": 0.8529293350774672, "high": 0.9670706649225329}, "after": {"estimate": 0.9, "low": 0.8401736873400714, "high": 0.9598263126599287}, "change": {"estimate": -0.010000000000000009, "low": -0.092681609086807, "high": 0.07268160908680699}, "real": false}, "red artillery": {"before": {"estimate": 0.92, "low": 0.8658984274488986, "high": 0.9741015725511015}, "after": {"estimate": 0.94, "low": 0.892640126511328, "high": 0.9873598734886719}, "change": {"estimate": 0.019999999999999907, "low": -0.051902279305771154, "high": 0.09190227930577097}, "real": false}, "blue soldier": {"before": {"estimate": 1.77, "low": 1.6814651422692792, "high": 1.8585348577307208}, "after": {"estimate": 1.85, "low": 1.7734108954835885, "high": 1.9265891045164116}, "change": {"estimate": 0.08000000000000007, "low": -0.03706541745547556, "high": 0.1970654174554757}, "real": false}, "blue tank": {"before": {"estimate": 1.78, "low": 1.69270914769002, "high": 1.86729085230998}, "after": {"estimate": 1.84, "low": 1.7616399635022875, "high": 1.9183600364977127}, "change": {"estimate": 0.06000000000000005, "low": -0.057302976163972855, "high": 0.17730297616397295}, "real": false}}, "rules": {"Short ranges": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "The armies come first": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Long shots": {"before": {"estimate": 1.07, "low": 0.856600848179539, "high": 1.2833991518204613}, "after": {"estimate": 1.21, "low": 0.9420104678035057, "high": 1.4779895321964942}, "change": {"estimate": 0.1399999999999999, "low": -0.20257493685993455, "high": 0.4825749368599343}, "real": false}, "Easy hits": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Tanks fire and move": {"before": {"estimate": 1.68, "low": 1.2965303953876233, "high": 2.0634696046123766}, "after": {"estimate": 1.95, "low": 1.5082249998092547, "high": 2.391775000190745}, "change": {"estimate": 0.27, "low": -0.31499067381891266, "high": 0.8549906738189127}, "real": false}, "Artillery fires twice": {"before": {"estimate": 12.73, "low": 10.858657974051036, "high": 14.601342025948965}, "after": {"estimate": 12.93, "low": 10.990533219771722, "high": 14.869466780228278}, "change": {"estimate": 0.1999999999999993, "low": -2.495079288201336, "high": 2.8950792882013348}, "real": false}, "Soldiers push": {"before": {"estimate": 0.15, "low": 0.05915939203776674, "high": 0.24084060796223325}, "after": {"estimate": 0.12, "low": 0.03884764117334784, "high": 0.20115235882665217}, "change": {"estimate": -0.03, "low": -0.1518101859372929, "high": 0.09181018593729288}, "real": false}, "Breakthrough": {"before": {"estimate": 0.77, "low": 0.6860771426132418, "high": 0.8539228573867582}, "after": {"estimate": 0.79, "low": 0.7087741668632983, "high": 0.8712258331367018}, "change": {"estimate": 0.020000000000000018, "low": -0.0967933301208141, "high": 0.13679333012081413}, "real": false}, "The centre of the small board": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "The middle sixteen": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Hold the centre": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Wipe out a type": {"before": {"estimate": 0.23, "low": 0.14607714261324178, "high": 0.31392285738675824}, "after": {"estimate": 0.21, "low": 0.1287741668632982, "high": 0.2912258331367018}, "change": {"estimate": -0.020000000000000018, "low": -0.13679333012081418, "high": 0.09679333012081419}, "real": false}, "No units left": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Out of time": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Steady": {"before": null, "after": {"estimate": 1.86, "low": 1.4901075634341194, "high": 2.2298924365658808}, "change": {"estimate": 1.86, "low": 1.4901075634341194, "high": 2.2298924365658808}, "real": true}}, "actions": {"move": {"before": {"estimate": 35.09, "low": 29.869197106214102, "high": 40.310802893785905}, "after": {"estimate": 36.17, "low": 30.417468179595076, "high": 41.92253182040493}, "change": {"estimate": 1.0799999999999983, "low": -6.688423598165491, "high": 8.848423598165487}, "real": false}, "attack": {"before": {"estimate": 1.59, "low": 1.3178870832118954, "high": 1.8621129167881048}, "after": {"estimate": 1.86, "low": 1.4901075634341194, "high": 2.2298924365658808}, "change": {"estimate": 0.27, "low": -0.189201321983696, "high": 0.729201321983696}, "real": false}, "end_turn": {"before": {"estimate": 11.12, "low": 9.276184490755778, "high": 12.96381550924422}, "after": {"estimate": 11.15, "low": 9.247984239257404, "high": 13.052015760742597}, "change": {"estimate": 0.030000000000001137, "low": -2.619022383114714, "high": 2.679022383114716}, "real": false}, "deploy": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "destroy": {"before": {"estimate": 0.07, "low": 0.019118316066685064, "high": 0.12088168393331494}, "after": {"estimate": 0.06, "low": 0.012640126511327988, "high": 0.10735987348867201}, "change": {"estimate": -0.010000000000000009, "low": -0.07951189377907049, "high": 0.059511893779070485}, "real": false}, "push": {"before": {"estimate": 0.04, "low": 0.0009216162109241047, "high": 0.07907838378907589}, "after": {"estimate": 0.03, "low": 0.0, "high": 0.06401868141619166}, "change": {"estimate": -0.010000000000000002, "low": -0.05926581045275019, "high": 0.041811106578248776}, "real": false}}}}, {"bots": "greedy", "option": {}, "label": "greedy bots", "before": {"game": "tactical", "packs": [], "scenario": "ambush", "options": {"size": "8", "ranges": "long", "pushing": "on_a_hit", "centre": "blocks", "easy_hits": "no", "race_only": "no", "army": "mixed"}, "games": 100, "wins": {"red": 58, "blue": 42}, "draws": 0, "unfinished": 0, "endings": {"Breakthrough": 96, "Wipe out a type": 4}, "decisions": 1594, "seconds": 0.054172464112112524, "engine": "wasm", "bots": {"red": "greedy", "blue": "greedy"}, "seed": 0, "first_player_wins": 58, "dead_ends": 0, "interrupted": false, "rules_never_fired": ["Short ranges", "The armies come first", "Easy hits", "The centre of the small board", "The middle sixteen", "Hold the centre", "No units left", "Out of time"], "actions_never_taken": ["deploy", "push"], "budget": 200, "by_first": {"red": {"games": 100, "wins": {"red": 58, "blue": 42}}}, "lengths": [{"from": 6, "to": 6, "games": 3}, {"from": 14, "to": 15, "games": 17}, {"from": 16, "to": 19, "games": 80}], "figures": {"outcomes": {"first player wins": {"estimate": 0.58, "low": 0.48206486626332634, "high": 0.6720161739336342}, "another player wins": {"estimate": 0.42, "low": 0.3279838260663658, "high": 0.5179351337366737}, "drawn": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "unfinished": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}}, "wins": {"red": {"estimate": 0.58, "low": 0.48206486626332634, "high": 0.6720161739336342}, "blue": {"estimate": 0.42, "low": 0.3279838260663658, "high": 0.5179351337366737}}, "endings": {"Breakthrough": {"estimate": 0.96, "low": 0.9016292850152787, "high": 0.9843366961172446}, "Wipe out a type": {"estimate": 0.04, "low": 0.015663303882755372, "high": 0.09837071498472118}}, "length": {"decisions": {"estimate": 15.94, "low": 15.551441007868444, "high": 16.328558992131555}}, "fielded": {"red soldier": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "red tank": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "red artillery": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "blue soldier": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "blue tank": {"estimate": 2.0, "low": 2.0, "high": 2.0}}, "survivors": {"red soldier": {"estimate": 0.97, "low": 0.9359813185838083, "high": 1.0040186814161915}, "red tank": {"estimate": 0.99, "low": 0.9701578568316528, "high": 1.0098421431683473}, "red artillery": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "blue soldier": {"estimate": 1.41, "low": 1.3119180897095375, "high": 1.5080819102904623}, "blue tank": {"estimate": 1.03, "low": 0.9959813185838083, "high": 1.0640186814161916}}, "rules": {"Short ranges": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "The armies come first": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Long shots": {"estimate": 2.58, "low": 2.422520497231787, "high": 2.7374795027682133}, "Easy hits": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Tanks fire and move": {"estimate": 3.0, "low": 2.719389720247747, "high": 3.280610279752253}, "Artillery fires twice": {"estimate": 7.34, "low": 7.1105011214750515, "high": 7.569498878524948}, "Soldiers push": {"estimate": 0.71, "low": 0.619510298643255, "high": 0.8004897013567449}, "Breakthrough": {"estimate": 0.96, "low": 0.920921616210924, "high": 0.9990783837890759}, "The centre of the small board": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "The middle sixteen": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Hold the centre": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Wipe out a type": {"estimate": 0.04, "low": 0.0009216162109241047, "high": 0.07907838378907589}, "No units left": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Out of time": {"estimate": 0.0, "low": 0.0, "high": 0.0}}, "actions": {"move": {"estimate": 8.05, "low": 7.727979781647422, "high": 8.37202021835258}, "attack": {"estimate": 3.66, "low": 3.476749531379508, "high": 3.8432504686204925}, "end_turn": {"estimate": 3.52, "low": 3.3892917145313732, "high": 3.650708285468627}, "deploy": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "destroy": {"estimate": 0.71, "low": 0.619510298643255, "high": 0.8004897013567449}, "push": {"estimate": 0.0, "low": 0.0, "high": 0.0}}}, "checksum": "2e8e1ccdf7", "warnings": []}, "after": {"game": "tactical", "packs": ["steady"], "scenario": "ambush", "options": {"size": "8", "ranges": "long", "pushing": "on_a_hit", "centre": "blocks", "easy_hits": "no", "race_only": "no", "army": "mixed"}, "games": 100, "wins": {"red": 16, "blue": 84}, "draws": 0, "unfinished": 0, "endings": {"Breakthrough": 83, "Wipe out a type": 17}, "decisions": 1355, "seconds": 0.02157058167369662, "engine": "wasm", "bots": {"red": "greedy", "blue": "greedy"}, "seed": 0, "first_player_wins": 16, "dead_ends": 0, "interrupted": false, "rules_never_fired": ["Short ranges", "The armies come first", "Easy hits", "The centre of the small board", "The middle sixteen", "Hold the centre", "No units left", "Out of time"], "actions_never_taken": ["deploy", "push"], "budget": 200, "by_first": {"red": {"games": 100, "wins": {"red": 16, "blue": 84}}}, "lengths": [{"from": 6, "to": 6, "games": 17}, {"from": 14, "to": 15, "games": 68}, {"from": 16, "to": 19, "games": 15}], "figures": {"outcomes": {"first player wins": {"estimate": 0.16, "low": 0.10095288451828568, "high": 0.24420269464463176}, "another player wins": {"estimate": 0.84, "low": 0.7557973053553682, "high": 0.8990471154817143}, "drawn": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "unfinished": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}}, "wins": {"red": {"estimate": 0.16, "low": 0.10095288451828568, "high": 0.24420269464463176}, "blue": {"estimate": 0.84, "low": 0.7557973053553682, "high": 0.8990471154817143}}, "endings": {"Breakthrough": {"estimate": 0.83, "low": 0.7445199515664944, "high": 0.8910643392459681}, "Wipe out a type": {"estimate": 0.17, "low": 0.10893566075403188, "high": 0.25548004843350564}}, "length": {"decisions": {"estimate": 13.55, "low": 12.856671224691507, "high": 14.243328775308495}}, "fielded": {"red soldier": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "red tank": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "red artillery": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "blue soldier": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "blue tank": {"estimate": 2.0, "low": 2.0, "high": 2.0}}, "survivors": {"red soldier": {"estimate": 0.83, "low": 0.7550909156552774, "high": 0.9049090843447225}, "red tank": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "red artillery": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "blue soldier": {"estimate": 1.84, "low": 1.7668910383162086, "high": 1.9131089616837915}, "blue tank": {"estimate": 1.21, "low": 1.1287741668632982, "high": 1.2912258331367017}}, "rules": {"Short ranges": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "The armies come first": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Long shots": {"estimate": 2.35, "low": 2.2258614023443344, "high": 2.474138597655666}, "Easy hits": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Tanks fire and move": {"estimate": 1.93, "low": 1.450347826428406, "high": 2.409652173571594}, "Artillery fires twice": {"estimate": 6.69, "low": 6.405595947920356, "high": 6.974404052079644}, "Soldiers push": {"estimate": 0.51, "low": 0.4103094229989483, "high": 0.6096905770010518}, "Breakthrough": {"estimate": 0.83, "low": 0.7550909156552774, "high": 0.9049090843447225}, "The centre of the small board": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "The middle sixteen": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Hold the centre": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Wipe out a type": {"estimate": 0.17, "low": 0.09509091565527752, "high": 0.2449090843447225}, "No units left": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Out of time": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "Steady": {"estimate": 3.84, "low": 3.5699040933280384, "high": 4.110095906671962}}, "actions": {"move": {"estimate": 6.38, "low": 5.757129196611379, "high": 7.002870803388621}, "attack": {"estimate": 3.84, "low": 3.5699040933280384, "high": 4.110095906671962}, "end_turn": {"estimate": 2.82, "low": 2.6407871539945336, "high": 2.999212846005466}, "deploy": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "destroy": {"estimate": 0.51, "low": 0.4103094229989483, "high": 0.6096905770010518}, "push": {"estimate": 0.0, "low": 0.0, "high": 0.0}}}, "checksum": "332f9c5387", "warnings": []}, "first_player_change": {"estimate": -0.41999999999999993, "low": -0.5293322372957571, "high": -0.2908435669219792}, "real": true, "verdict": "With greedy bots, the first player wins 16.0% of games, against 58.0% before (-42.0 points, 95% interval -52.9 to -29.1). That is a real loss for the first player. Other real changes: red wins 16.0% (was 58.0%), blue wins 84.0% (was 42.0%) and a game takes 13.6 decisions (was 15.9).", "changes": {"outcomes": {"first player wins": {"before": {"estimate": 0.58, "low": 0.48206486626332634, "high": 0.6720161739336342}, "after": {"estimate": 0.16, "low": 0.10095288451828568, "high": 0.24420269464463176}, "change": {"estimate": -0.41999999999999993, "low": -0.5293322372957571, "high": -0.2908435669219792}, "real": true}, "another player wins": {"before": {"estimate": 0.42, "low": 0.3279838260663658, "high": 0.5179351337366737}, "after": {"estimate": 0.84, "low": 0.7557973053553682, "high": 0.8990471154817143}, "change": {"estimate": 0.42, "low": 0.2908435669219792, "high": 0.5293322372957571}, "real": true}, "drawn": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "change": {"estimate": 0.0, "low": -0.03699349876899626, "high": 0.03699349876899626}, "real": false}, "unfinished": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.03699349876899626}, "change": {"estimate": 0.0, "low": -0.03699349876899626, "high": 0.03699349876899626}, "real": false}}, "wins": {"red": {"before": {"estimate": 0.58, "low": 0.48206486626332634, "high": 0.6720161739336342}, "after": {"estimate": 0.16, "low": 0.10095288451828568, "high": 0.24420269464463176}, "change": {"estimate": -0.41999999999999993, "low": -0.5293322372957571, "high": -0.2908435669219792}, "real": true}, "blue": {"before": {"estimate": 0.42, "low": 0.3279838260663658, "high": 0.5179351337366737}, "after": {"estimate": 0.84, "low": 0.7557973053553682, "high": 0.8990471154817143}, "change": {"estimate": 0.42, "low": 0.2908435669219792, "high": 0.5293322372957571}, "real": true}}, "endings": {"Breakthrough": {"before": {"estimate": 0.96, "low": 0.9016292850152787, "high": 0.9843366961172446}, "after": {"estimate": 0.83, "low": 0.7445199515664944, "high": 0.8910643392459681}, "change": {"estimate": -0.13, "low": -0.21887695684539138, "high": -0.04552518780503717}, "real": false}, "Wipe out a type": {"before": {"estimate": 0.04, "low": 0.015663303882755372, "high": 0.09837071498472118}, "after": {"estimate": 0.17, "low": 0.10893566075403188, "high": 0.25548004843350564}, "change": {"estimate": 0.13, "low": 0.0455251878050372, "high": 0.2188769568453915}, "real": false}}, "length": {"decisions": {"before": {"estimate": 15.94, "low": 15.551441007868444, "high": 16.328558992131555}, "after": {"estimate": 13.55, "low": 12.856671224691507, "high": 14.243328775308495}, "change": {"estimate": -2.389999999999999, "low": -3.1847848017149447, "high": -1.5952151982850526}, "real": true}}, "fielded": {"red soldier": {"before": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "after": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "red tank": {"before": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "after": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "red artillery": {"before": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "after": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "blue soldier": {"before": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "after": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "blue tank": {"before": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "after": {"estimate": 2.0, "low": 2.0, "high": 2.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}}, "survivors": {"red soldier": {"before": {"estimate": 0.97, "low": 0.9359813185838083, "high": 1.0040186814161915}, "after": {"estimate": 0.83, "low": 0.7550909156552774, "high": 0.9049090843447225}, "change": {"estimate": -0.14, "low": -0.22227175458601267, "high": -0.057728245413987314}, "real": true}, "red tank": {"before": {"estimate": 0.99, "low": 0.9701578568316528, "high": 1.0098421431683473}, "after": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "change": {"estimate": 0.010000000000000009, "low": -0.009842143168347306, "high": 0.029842143168347213}, "real": false}, "red artillery": {"before": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "after": {"estimate": 1.0, "low": 1.0, "high": 1.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "blue soldier": {"before": {"estimate": 1.41, "low": 1.3119180897095375, "high": 1.5080819102904623}, "after": {"estimate": 1.84, "low": 1.7668910383162086, "high": 1.9131089616837915}, "change": {"estimate": 0.43000000000000016, "low": 0.30766855921428715, "high": 0.5523314407857132}, "real": true}, "blue tank": {"before": {"estimate": 1.03, "low": 0.9959813185838083, "high": 1.0640186814161916}, "after": {"estimate": 1.21, "low": 1.1287741668632982, "high": 1.2912258331367017}, "change": {"estimate": 0.17999999999999994, "low": 0.09193805217889135, "high": 0.2680619478211086}, "real": true}}, "rules": {"Short ranges": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "The armies come first": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Long shots": {"before": {"estimate": 2.58, "low": 2.422520497231787, "high": 2.7374795027682133}, "after": {"estimate": 2.35, "low": 2.2258614023443344, "high": 2.474138597655666}, "change": {"estimate": -0.22999999999999998, "low": -0.43052477457919985, "high": -0.02947522542080011}, "real": false}, "Easy hits": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Tanks fire and move": {"before": {"estimate": 3.0, "low": 2.719389720247747, "high": 3.280610279752253}, "after": {"estimate": 1.93, "low": 1.450347826428406, "high": 2.409652173571594}, "change": {"estimate": -1.07, "low": -1.625705260650457, "high": -0.5142947393495432}, "real": true}, "Artillery fires twice": {"before": {"estimate": 7.34, "low": 7.1105011214750515, "high": 7.569498878524948}, "after": {"estimate": 6.69, "low": 6.405595947920356, "high": 6.974404052079644}, "change": {"estimate": -0.6499999999999995, "low": -1.015452322586038, "high": -0.2845476774139611}, "real": true}, "Soldiers push": {"before": {"estimate": 0.71, "low": 0.619510298643255, "high": 0.8004897013567449}, "after": {"estimate": 0.51, "low": 0.4103094229989483, "high": 0.6096905770010518}, "change": {"estimate": -0.19999999999999996, "low": -0.3346350518789052, "high": -0.06536494812109467}, "real": false}, "Breakthrough": {"before": {"estimate": 0.96, "low": 0.920921616210924, "high": 0.9990783837890759}, "after": {"estimate": 0.83, "low": 0.7550909156552774, "high": 0.9049090843447225}, "change": {"estimate": -0.13, "low": -0.21448959105671578, "high": -0.04551040894328423}, "real": false}, "The centre of the small board": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "The middle sixteen": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Hold the centre": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Wipe out a type": {"before": {"estimate": 0.04, "low": 0.0009216162109241047, "high": 0.07907838378907589}, "after": {"estimate": 0.17, "low": 0.09509091565527752, "high": 0.2449090843447225}, "change": {"estimate": 0.13, "low": 0.045510408943284286, "high": 0.21448959105671572}, "real": false}, "No units left": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Out of time": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "Steady": {"before": null, "after": {"estimate": 3.84, "low": 3.5699040933280384, "high": 4.110095906671962}, "change": {"estimate": 3.84, "low": 3.5699040933280384, "high": 4.110095906671962}, "real": true}}, "actions": {"move": {"before": {"estimate": 8.05, "low": 7.727979781647422, "high": 8.37202021835258}, "after": {"estimate": 6.38, "low": 5.757129196611379, "high": 7.002870803388621}, "change": {"estimate": -1.6700000000000008, "low": -2.371188319028369, "high": -0.9688116809716324}, "real": true}, "attack": {"before": {"estimate": 3.66, "low": 3.476749531379508, "high": 3.8432504686204925}, "after": {"estimate": 3.84, "low": 3.5699040933280384, "high": 4.110095906671962}, "change": {"estimate": 0.17999999999999972, "low": -0.14639321845065834, "high": 0.5063932184506581}, "real": false}, "end_turn": {"before": {"estimate": 3.52, "low": 3.3892917145313732, "high": 3.650708285468627}, "after": {"estimate": 2.82, "low": 2.6407871539945336, "high": 2.999212846005466}, "change": {"estimate": -0.7000000000000002, "low": -0.9218150131608027, "high": -0.47818498683919763}, "real": true}, "deploy": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}, "destroy": {"before": {"estimate": 0.71, "low": 0.619510298643255, "high": 0.8004897013567449}, "after": {"estimate": 0.51, "low": 0.4103094229989483, "high": 0.6096905770010518}, "change": {"estimate": -0.19999999999999996, "low": -0.3346350518789052, "high": -0.06536494812109467}, "real": false}, "push": {"before": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "after": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "change": {"estimate": 0.0, "low": 0.0, "high": 0.0}, "real": false}}}}]}, "report": "<p>The report, cut short for this sample.</p>", "sample": "{\n \"format\": \"hulldown-save\",\n \"version\": 1,\n \"game\": \"tactical\",\n \"options\": {},\n \"seed\": 0,\n \"dice\": \"seeded\",\n \"match\": null,\n \"history\": [\n  {\n   \"side\": \"red\",\n   \"choice\": \"attack r3 b2\",\n   \"dice\": [\n    4\n   ]\n  },\n  {\n   \"side\": \"red\",\n   \"choice\": \"destroy\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"red\",\n   \"choice\": \"move r1 E4\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"red\",\n   \"choice\": \"attack r2 b1\",\n   \"dice\": [\n    6\n   ]\n  },\n  {\n   \"side\": \"red\",\n   \"choice\": \"end_turn\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"blue\",\n   \"choice\": \"move b3 H6\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"blue\",\n   \"choice\": \"move b4 A6\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"blue\",\n   \"choice\": \"end_turn\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"red\",\n   \"choice\": \"move r1 D6\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"red\",\n   \"choice\": \"move r3 D5\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"red\",\n   \"choice\": \"move r2 E3\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"red\",\n   \"choice\": \"end_turn\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"blue\",\n   \"choice\": \"move b4 A4\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"blue\",\n   \"choice\": \"move b3 G4\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"blue\",\n   \"choice\": \"end_turn\",\n   \"dice\": []\n  },\n  {\n   \"side\": \"red\",\n   \"choice\": \"move r1 E8\",\n   \"dice\": []\n  }\n ],\n \"position\": {\n  \"dice\": \"4708663085159797480\",\n  \"first\": \"red\",\n  \"acting\": \"red\",\n  \"waiting_for\": \"red\",\n  \"actions_under_way\": 0,\n  \"begun\": true,\n  \"finished_in_secret\": false,\n  \"winners\": [\n   \"red\"\n  ],\n  \"beaten\": [],\n  \"in_secret\": [],\n  \"ending\": \"Breakthrough\",\n  \"phase\": null,\n  \"units\": [\n   {\n    \"id\": \"r1\",\n    \"type\": \"tank\",\n    \"side\": \"red\",\n    \"at\": \"E8\",\n    \"facing\": null,\n    \"raised_by\": \"red\",\n    \"status\": \"in play\"\n   },\n   {\n    \"id\": \"r2\",\n    \"type\": \"artillery\",\n    \"side\": \"red\",\n    \"at\": \"E3\",\n    \"facing\": null,\n    \"raised_by\": \"red\",\n    \"status\": \"in play\"\n   },\n   {\n    \"id\": \"r3\",\n    \"type\": \"soldier\",\n    \"side\": \"red\",\n    \"at\": \"D5\",\n    \"facing\": null,\n    \"raised_by\": \"red\",\n    \"status\": \"in play\"\n   },\n   {\n    \"id\": \"b1\",\n    \"type\": \"soldier\",\n    \"side\": \"blue\",\n    \"at\": \"C4\",\n    \"facing\": null,\n    \"raised_by\": \"blue\",\n    \"status\": \"removed\"\n   },\n   {\n    \"id\": \"b2\",\n    \"type\": \"tank\",\n    \"side\": \"blue\",\n    \"at\": \"E4\",\n    \"facing\": null,\n    \"raised_by\": \"blue\",\n    \"status\": \"removed\"\n   },\n   {\n    \"id\": \"b3\",\n    \"type\": \"soldier\",\n    \"side\": \"blue\",\n    \"at\": \"G4\",\n    \"facing\": null,\n    \"raised_by\": \"blue\",\n    \"status\": \"in play\"\n   },\n   {\n    \"id\": \"b4\",\n    \"type\": \"tank\",\n    \"side\": \"blue\",\n    \"at\": \"A4\",\n    \"facing\": null,\n    \"raised_by\": \"blue\",\n    \"status\": \"in play\"\n   }\n  ],\n  \"tracks\": {\n   \"rounds_played\": 2,\n   \"turn_over\": false,\n   \"ready\": {\n    \"r2\": true,\n    \"r3\": true,\n    \"b1\": true,\n    \"b2\": true,\n    \"b3\": true,\n    \"b4\": true\n   },\n   \"move_spent\": {},\n   \"attacks_made\": {},\n   \"attacks_spent\": {},\n   \"pushed\": {},\n   \"held_centre\": false,\n   \"fielded\": {\n    \"r1\": true,\n    \"r2\": true,\n    \"r3\": true,\n    \"b1\": true,\n    \"b2\": true,\n    \"b3\": true,\n    \"b4\": true\n   }\n  },\n  \"terrain\": {},\n  \"counters\": {},\n  \"stack\": []\n },\n \"scenario\": {\n  \"file\": \"ambush.yaml\",\n  \"text\": \"game: tactical\\ntitle: Ambush\\nfirst: red\\nunits:\\n- {id: r1, type: tank, side: red, at: D2}\\n- {id: r2, type: artillery, side: red, at: F1}\\n- {id: r3, type: soldier, side: red, at: E3}\\n- {id: b1, type: soldier, side: blue, at: C4}\\n- {id: b2, type: tank, side: blue, at: E4}\\n- {id: b3, type: soldier, side: blue, at: H8}\\n- {id: b4, type: tank, side: blue, at: A8}\\n\"\n },\n \"rules\": [\n  {\n   \"name\": \"tactical\",\n   \"needs\": [],\n   \"files\": [\n    {\n     \"file\": \"tactical/tactical.rules\",\n     \"text\": \"game \\\"Tactical Game 2\\\"\\n    \\\"Soldiers, tanks and artillery on a chess board, for two players and one die.\\\"\\n\\nsides: red, blue\\n\\nboard: size by size squares\\n\\n# Options\\n\\noption size: 8 or 6\\n    \\\"Squares along each edge of the board.\\\"\\noption ranges: long or short\\n    \\\"Soldiers, tanks and artillery reach 1, 2 and 3 squares, or 1, 1 and 2.\\\"\\noption pushing: on_a_hit or on_a_miss\\n    \\\"When a soldier may push its target.\\\"\\noption centre: blocks or middle_sixteen\\n    \\\"The centre of the 8 by 8 board: any of four 3 by 3 blocks, or the middle 4 by 4.\\\"\\noption easy_hits: no or yes\\n    \\\"For younger players: long shots hit on a 3 too.\\\"\\noption race_only: no or yes\\n    \\\"For younger players: the only victory is to cross the board.\\\"\\noption army: mixed or soldiers or tanks or guns\\n    \\\"Two of each type or, for younger players, three of one.\\\"\\n\\nmatch best_of_three:\\n    \\\"The first to win two games takes the match, and the loser of a game starts the next.\\\"\\n    wins: 2\\n    first: loser\\n\\n# The armies\\n\\nunit soldier:\\n    movement: 2\\n    range: 1\\n\\nunit tank:\\n    movement: 2\\n    range: 2\\n\\nunit artillery:\\n    movement: 2\\n    range: 3\\n\\nforce mixed:\\n    soldier: 2\\n    tank: 2\\n    artillery: 2\\n\\nforce soldiers:\\n    soldier: 3\\n\\nforce tanks:\\n    tank: 3\\n\\nforce guns:\\n    artillery: 3\\n\\nrule \\\"Short ranges\\\" when ranges is short:\\n    subtract 1 from range when unit is tank or unit is artillery\\n\\ncheck one_to_a_square(unit: unit):\\n    \\\"Move one of them to an empty square.\\\"\\n    require unit is unit''s occupant when unit is in_play, \\\"{unit} stands on the same square as {unit''s occupant}\\\"\\n\\n# The order of play\\n\\ntrack rounds_played: 0\\n    \\\"How many rounds have been finished.\\\"\\ntrack turn_over: no, reset each turn\\n    \\\"The side has ended its turn.\\\"\\ntrack ready on each unit: yes, reset each turn\\n    \\\"The unit may still do something this turn. Make a flipped unit ready, and it has its whole turn again.\\\"\\n\\nvalue back_row(side: side): row 1 if side is red otherwise row rows\\n    \\\"Where a side sets up.\\\"\\nvalue far_row(side: side): back_row(side''s opponent)\\n    \\\"Where a side is heading.\\\"\\n\\nstep game:\\n    \\\"Set up, find who starts, and play rounds until somebody wins.\\\"\\n    deployment\\n    roll_off\\n    repeat until game_over:\\n        round\\n\\nrule \\\"The armies come first\\\":\\n    \\\"Each side takes its pieces before anything else happens, unless the scenario lists them.\\\"\\n    before game:\\n        raise_armies when no units and no reserves\\n\\nstep raise_armies:\\n    \\\"Each side takes its pieces.\\\"\\n    for each side in sides:\\n        muster army for side\\n\\nstep deployment:\\n    \\\"Both sides fill their back rows at once, out of each other''s sight.\\\"\\n    for each side in sides secretly:\\n        repeat number of side''s reserves times:\\n            side chooses:\\n                deploy(recruit: unit in side''s reserves, square: place in side''s back_row):\\n                    \\\"Stand one unit on the back row.\\\"\\n                    require square is empty, \\\"{square} is taken\\\"\\n                    move recruit to square\\n\\nstep roll_off:\\n    \\\"The higher die starts. Ties are rolled again.\\\"\\n    repeat while first_side is nothing:\\n        roll red_die by red: d6\\n        roll blue_die by blue: d6\\n        set first_side to red when red_die is more than blue_die\\n        set first_side to blue when blue_die is more than red_die\\n\\nstep round:\\n    \\\"Play a round, and count it.\\\"\\n    take_turns\\n    add 1 to rounds_played\\n\\nstep take_turns:\\n    \\\"Each side takes a turn.\\\"\\n    for each side in turn_order:\\n        turn(side)\\n\\nstep turn(side: side):\\n    \\\"A side acts with as many of its units as it likes, in any order.\\\"\\n    repeat until turn_over:\\n        side takes an action\\n\\nstep flip(unit: unit):\\n    \\\"The unit is done for the turn.\\\"\\n    set unit''s ready to no\\n    set unit''s move_spent to no\\n    set unit''s attacks_spent to 0\\n\\n# Moving\\n\\ntrack move_spent on each unit: no, reset each turn, unlisted\\n    \\\"The unit has moved, and is not yet flipped.\\\"\\n\\nvalue attacks_on_the_move(unit: unit): no\\n    \\\"Whether a unit may still attack after it moves.\\\"\\n\\ncondition can_enter(mover: unit, here: place, there: place):\\n    \\\"Whether a unit may take one step of a move.\\\"\\n    require there is empty\\n\\npath reach(mover: unit):\\n    \\\"The squares that a unit can get to, a king''s step at a time.\\\"\\n    start: mover\\n    steps: mover''s movement\\n    enter: can_enter\\n\\naction move(mover: friendly unit, destination: place):\\n    \\\"Move a unit through empty squares.\\\"\\n    require mover is ready, \\\"{mover} has already acted this turn\\\"\\n    require mover is not move_spent, \\\"{mover} has already moved\\\"\\n    require mover''s attacks_spent is 0 or mover is mobile, \\\"{mover} cannot move after attacking\\\"\\n    require destination is within mover''s movement of mover, \\\"{mover} moves only {mover''s movement}\\\"\\n    require destination is empty, \\\"{destination} is taken\\\"\\n    require destination is in mover''s reach, \\\"there is no way through to {destination}\\\"\\n    move mover to destination\\n    spend_move(mover)\\n\\nstep spend_move(mover: unit):\\n    \\\"A unit is done once it has moved, unless it may still attack.\\\"\\n    set mover''s move_spent to yes\\n    flip(mover) when mover is not attacks_on_the_move or mover''s attacks_spent is more than 0\\n\\n# Attacking\\n\\ntrack attacks_made on each unit: 0, reset each turn\\n    \\\"How many times the unit has attacked this turn.\\\"\\ntrack attacks_spent on each unit: 0, reset each turn, unlisted\\n    \\\"How many attacks count against a unit that is not yet flipped. Lower it to give one back.\\\"\\n\\nvalue attacks(unit: unit): 1\\n    \\\"How many attacks a unit has in a turn.\\\"\\nvalue mobile(unit: unit): no\\n    \\\"Whether a unit may still move after it attacks.\\\"\\nvalue hit_number(attacker: unit, target: unit): 3\\n    \\\"The least that the shot must roll.\\\"\\n\\nrule \\\"Long shots\\\":\\n    \\\"Only a point-blank shot hits on a 3.\\\"\\n    set hit_number to 5 when distance from attacker to target is more than 1\\n\\nrule \\\"Easy hits\\\" when easy_hits:\\n    set hit_number to 3\\n\\naction attack(attacker: friendly unit, target: enemy unit):\\n    \\\"Roll a die to hit an enemy in range. Nothing blocks fire.\\\"\\n    require attacker is ready, \\\"{attacker} has already acted this turn\\\"\\n    require attacker''s attacks_spent is less than attacker''s attacks, \\\"{attacker} has already attacked this turn\\\"\\n    require target is within attacker''s range of attacker, \\\"the target is out of range\\\"\\n    spend_attack(attacker)\\n    shoot(attacker, target)\\n\\nstep shoot(attacker: unit, target: unit):\\n    \\\"One die settles it.\\\"\\n    roll shot: d6\\n    if shot is at least hit_number:\\n        hit(attacker, target)\\n    otherwise:\\n        miss(attacker, target)\\n\\nstep spend_attack(attacker: unit):\\n    \\\"A unit is done once it has no attack left, unless it may still move.\\\"\\n    add 1 to attacker''s attacks_made\\n    add 1 to attacker''s attacks_spent\\n    if attacker''s attacks_spent is at least attacker''s attacks:\\n        flip(attacker) when attacker is not mobile or attacker is move_spent\\n\\nstep hit(attacker: unit, target: unit):\\n    \\\"The shot strikes home.\\\"\\n    knock_out(attacker, target)\\n\\nstep knock_out(attacker: unit, target: unit):\\n    \\\"The target is destroyed. Every kill by a shot comes this way, whoever fires.\\\"\\n    remove target\\n\\nstep miss(attacker: unit, target: unit):\\n    \\\"Nothing happens.\\\"\\n\\naction end_turn:\\n    \\\"Hand over to the other side.\\\"\\n    set turn_over to yes\\n\\n# Abilities\\n\\nrule \\\"Tanks fire and move\\\":\\n    set mobile to yes when unit is tank\\n\\nrule \\\"Artillery fires twice\\\":\\n    set attacks to 2 when unit is artillery\\n\\ntrack pushed on each unit: no\\n    \\\"The unit stands where an enemy shoved it.\\\"\\n\\nvalue square_behind(attacker: unit, target: unit):\\n    \\\"One square straight away from the attacker.\\\"\\n    neighbour of target toward (direction from attacker to target)\\n\\nvalue can_push(attacker: unit, target: unit): attacker is soldier and target is in_play and square_behind is empty\\n    \\\"Whether a push is on offer.\\\"\\n\\nstep push_back(attacker: unit, target: unit):\\n    \\\"The target gives up a square.\\\"\\n    move target to square_behind\\n    set target''s pushed to yes\\n\\nrule \\\"Soldiers push\\\":\\n    \\\"A soldier that hits may shove its target back, and let it live.\\\"\\n    instead of hit when pushing is on_a_hit and can_push:\\n        attacker''s side chooses:\\n            destroy:\\n                \\\"Do not push: the soldier''s hit leads to a knock out, like any other.\\\"\\n                as usual\\n            push:\\n                \\\"Push the target one square straight back.\\\"\\n                push_back\\n    after miss when pushing is on_a_miss and can_push:\\n        attacker''s side may push:\\n            \\\"Push the target one square straight back.\\\"\\n            push_back\\n    after move:\\n        set mover''s pushed to no\\n\\n# Winning\\n\\nvictory \\\"Breakthrough\\\":\\n    \\\"Move a unit onto the enemy''s back row. Being pushed there wins nothing.\\\"\\n    side wins when any side''s units in side''s far_row that are not pushed\\n\\nvalue middle_four: places from (place at (columns / 2, rows / 2)) to (place at (columns / 2 + 1, rows / 2 + 1))\\n    \\\"The four squares around the centre point.\\\"\\n\\nvalue holds_centre(side: side): any middle_four where number of side''s units within 1 of it is at least 5\\n    \\\"Five squares of a 3 by 3 block that takes in the middle four.\\\"\\n\\nrule \\\"The centre of the small board\\\" when columns is 6:\\n    set holds_centre to number of side''s units in middle_four is at least 3\\n\\nrule \\\"The middle sixteen\\\" when columns is not 6 and centre is middle_sixteen:\\n    set holds_centre to number of side''s units within 1 of middle_four is at least 5\\n\\ntrack held_centre: no\\n    \\\"The side whose turn it is held the centre when the turn began.\\\"\\n\\nvictory \\\"Hold the centre\\\" when not race_only:\\n    \\\"Hold the centre at the start of your turn, and again at its end.\\\"\\n    before turn:\\n        set held_centre to side''s holds_centre\\n    after turn:\\n        side wins when held_centre and side''s holds_centre\\n\\ntrack fielded on each unit: no\\n    \\\"The unit began the game on the board.\\\"\\n\\nvictory \\\"Wipe out a type\\\" when not race_only:\\n    \\\"Destroy every unit of a type that the enemy began with.\\\"\\n    after deployment:\\n        for each unit in units:\\n            set unit''s fielded to yes\\n    side wins when any side''s opponent''s casualties that are fielded as fallen\\n        where no fallen''s friends that are fallen''s type\\n\\nvictory \\\"No units left\\\":\\n    side loses when no side''s units and no side''s reserves\\n\\nvalue round_limit: 30\\n    \\\"How many rounds a game may last.\\\"\\n\\nvictory \\\"Out of time\\\":\\n    \\\"Our own addition: a game that drags on is drawn.\\\"\\n    after round:\\n        nobody wins when rounds_played is at least round_limit\\n\\n# What the bots aim for\\n\\nvalue progress(unit: unit): unit''s row - 1 if unit''s side is red otherwise rows - unit''s row\\n    \\\"How many rows a unit has advanced.\\\"\\n\\nvalue threat(attacker: unit, target: unit):\\n    \\\"How many faces of the die would hit, if the attacker fired from where it stands.\\\"\\n    7 - hit_number if target is within attacker''s range of attacker and hit_number is at most 6 otherwise 0\\n\\nvalue danger(unit: unit): 0 if unit is ready otherwise total of (unit''s enemies giving threat(it, unit))\\n    \\\"The fire that a unit must face, once it can do no more this turn.\\\"\\n\\nvalue worth(unit: unit): 30 + unit''s progress * unit''s progress - 3 * unit''s danger\\n    \\\"What a unit is worth to a bot where it stands.\\\"\\n\\nvalue score(side: side): total of side''s units'' worth\\n    \\\"How well a side stands, for bots.\\\"\\n\"\n    },\n    {\n     \"file\": \"tactical/examples.rules\",\n     \"text\": \"# Shooting\\n\\nexample \\\"A long shot needs a five\\\":\\n    given scenario duel\\n    when attack r1 b1\\n    then the chance that b1 is removed is 1/3\\n\\nexample \\\"A tank is no harder to hit than a soldier\\\":\\n    given scenario duel\\n    when attack r1 b2\\n    then the chance that b2 is removed is 1/3\\n\\nexample \\\"A point-blank shot needs a three\\\":\\n    given scenario duel\\n    when attack r3 b2\\n    then the chance that b2 is removed is 2/3\\n\\nexample \\\"Artillery reaches three squares, and nothing blocks its fire\\\":\\n    given scenario duel\\n    when attack r2 b2\\n    then the chance that b2 is removed is 1/3\\n\\nexample \\\"A soldier reaches only its neighbours\\\":\\n    given scenario duel\\n    then attack r3 b1 is refused by attack\\n    then attack r2 b1 is allowed\\n    then attack r2 b3 is refused\\n\\nexample \\\"Short ranges\\\":\\n    given scenario duel\\n    given option ranges is short\\n    then r3''s range is 1 and r1''s range is 1 and r2''s range is 2\\n\\nexample \\\"Easy hits\\\":\\n    given scenario duel\\n    given option easy_hits is yes\\n    when attack r1 b1\\n    then the chance that b1 is removed is 2/3\\n\\n# A unit''s turn\\n\\nexample \\\"A move may turn a corner, but not pass through a unit\\\":\\n    given red soldier r1 at A1\\n    given red soldier r2 at A2\\n    given red tank r3 at B1\\n    given blue tank b1 at H8\\n    then move r1 A3 is allowed\\n    then move r1 A1 is refused\\n    then move r1 A4 is refused\\n    when move r3 B2\\n    then move r1 A3 is refused\\n    then move r1 C2 is allowed\\n\\nexample \\\"A unit that has moved is done\\\":\\n    given scenario duel\\n    when move r1 C3\\n    then attack r1 b1 is refused\\n    then move r1 C2 is refused\\n\\nexample \\\"A tank may move after it fires, and others may act in between\\\":\\n    given scenario duel\\n    when attack r1 b1 rolling 1\\n    then attack r1 b1 is refused\\n    when move r3 D3\\n    when move r1 A2\\n    then r1 is not ready\\n\\nexample \\\"Artillery fires twice, at any targets, but then cannot move\\\":\\n    given scenario duel\\n    when attack r2 b1 rolling 1\\n    then move r2 G1 is refused\\n    when attack r2 b2 rolling 1\\n    then attack r2 b2 is refused\\n\\nexample \\\"A turn lasts until it is ended\\\":\\n    given red soldier r1 at A1\\n    given blue soldier b1 at H8\\n    when move r1 A2\\n    then acting_side is red\\n    when end_turn\\n    when end_turn\\n    then acting_side is red and r1 is ready\\n\\n# Pushing\\n\\nexample \\\"A soldier that hits may push\\\":\\n    given scenario duel\\n    when attack r3 b2 rolling 3\\n    when push\\n    then b2 is at E5 and b2 is in_play\\n\\nexample \\\"With no room behind the target, a hit destroys it\\\":\\n    given red soldier r1 at C3\\n    given blue tank b1 at D4\\n    given blue tank b2 at E5\\n    when attack r1 b1 rolling 3\\n    then b1 is removed\\n\\nexample \\\"Being pushed onto the far row wins nothing\\\":\\n    given red soldier r1 at C3\\n    given blue tank b1 at C2\\n    when attack r1 b1 rolling 6\\n    when push\\n    then b1 is at C1 and not game_over\\n\\nexample \\\"Pushing on a miss\\\":\\n    given scenario duel\\n    given option pushing is on_a_miss\\n    when attack r3 b2 rolling 2\\n    then decline is allowed\\n    when push\\n    then b2 is at E5\\n\\n# Winning\\n\\nexample \\\"Reaching the far row wins at once\\\":\\n    given red soldier r1 at C6\\n    given blue soldier b1 at H8\\n    when move r1 C8\\n    then red is victorious\\n\\nexample \\\"The centre must be held from the start of a turn to its end\\\":\\n    given red soldier r1 at C3\\n    given red soldier r2 at D3\\n    given red tank r3 at E3\\n    given red tank r4 at C5\\n    given red artillery r5 at E1\\n    given blue soldier b1 at H8\\n    when move r5 E2\\n    when end_turn\\n    when end_turn\\n    when move r5 E4\\n    when end_turn\\n    when end_turn\\n    then not game_over\\n    when end_turn\\n    then red is victorious\\n\\nexample \\\"Three of the middle four hold the small board\\\":\\n    given option size is 6\\n    given red soldier r1 at C3\\n    given red soldier r2 at D3\\n    given red tank r3 at D4\\n    given blue soldier b1 at F6\\n    when end_turn\\n    then red is victorious\\n\\nexample \\\"The last of a type falls\\\":\\n    given red artillery r1 at C2\\n    given blue tank b1 at C4\\n    given blue tank b2 at D4\\n    given blue soldier b3 at H8\\n    when attack r1 b1 rolling 5\\n    then not game_over\\n    when attack r1 b2 rolling 5\\n    then red is victorious\\n\\nexample \\\"Thirty rounds make a draw\\\":\\n    given scenario duel\\n    given rounds_played is 29\\n    when end_turn\\n    then not game_over\\n    when end_turn\\n    then game_over and no sides that are victorious\\n\"\n    }\n   ]\n  },\n  {\n   \"name\": \"steady\",\n   \"needs\": [],\n   \"files\": [\n    {\n     \"file\": \"steady.rules\",\n     \"text\": \"house rules \\\"Steady\\\" for tactical\\nrule \\\"Steady\\\":\\n    add 1 to hit_number\\n\"\n    }\n   ]\n  }\n ]\n}\n"}');
INSERT INTO "drafts" VALUES('selection','11111111111111111111111111111111',20,1.79819036751911020275e+09,'{"game": "tactical", "scenario": "ambush.yaml", "packs": ["steady.rules"], "options": {}, "notes": {"army": "patrol.yaml", "armies of tank_battles": {"red": "patrol.yaml"}, "play": {"1": "(friend)", "dice": "manual"}, "campaign": "the_long_haul.json", "writing": "steady.rules", "positions": {"tactical 0": {"position": false, "aim": ["", "", ""]}, "tactical 2612307810": {"position": {"game": "tactical", "first": "red", "units": [{"id": "r1", "type": "tank", "side": "red", "at": "D2"}, {"id": "r2", "type": "artillery", "side": "red", "at": "F1"}, {"id": "r3", "type": "soldier", "side": "red", "at": "E3"}, {"id": "b1", "type": "soldier", "side": "blue", "at": "C4"}, {"id": "b2", "type": "tank", "side": "blue", "at": "E4"}, {"id": "b3", "type": "soldier", "side": "blue", "at": "H8"}, {"id": "b4", "type": "tank", "side": "blue", "at": "A8"}]}, "aim": ["", "", ""]}, "tactical 3401051527": {"position": {"game": "tactical", "first": "red", "units": [{"id": "r1", "type": "tank", "side": "red", "at": "C3"}, {"id": "r2", "type": "artillery", "side": "red", "at": "F1"}, {"id": "r3", "type": "soldier", "side": "red", "at": "E3"}, {"id": "b1", "type": "soldier", "side": "blue", "at": "C4"}, {"id": "b2", "type": "tank", "side": "blue", "at": "E4"}, {"id": "b3", "type": "soldier", "side": "blue", "at": "H8"}, {"id": "b4", "type": "tank", "side": "blue", "at": "A8"}]}, "aim": ["r1", "b1", ""]}}, "compare": [100, ["random", "greedy"]]}}');
INSERT INTO "drafts" VALUES('keys of 11111111111111111111111111111111','403133def7b55a7d',1,1.79819036899822640423e+09,'{"visitor": "11111111111111111111111111111111", "match": "403133def7b55a7d", "host": "8Y8mmEYlMTyWUcZDg9VvuKoxy8nFrBKh", "seats": {"red": "8vSKoWgF-9yAtR1M8iz1nPSsre-iRe3k"}, "invited": {"blue": "AIM1RpMF2ejMR1hFOG3E4x45wJd8Jsq4"}}');
CREATE TABLE matches (
        id TEXT PRIMARY KEY, updated REAL NOT NULL, summary TEXT NOT NULL, seating TEXT NOT NULL, save TEXT NOT NULL
    );
INSERT INTO "matches" VALUES('403133def7b55a7d',1.79819037516150569914e+09,'{"id": "403133def7b55a7d", "game": "tactical", "title": "Tactical Game 2", "packs": ["steady"], "options": {"size": "8", "ranges": "long", "pushing": "on_a_hit", "centre": "blocks", "easy_hits": "no", "race_only": "no", "army": "mixed"}, "seats": {"red": {"bot": null}, "blue": {"bot": null}}, "to_act": ["red"], "series": null, "ended": false}','{"host": "3871bcdea69b512d4e533ad3b82f7b0dc437cd9c733ec8dc0d7b05f1d69f618f", "seats": {"red": {"digest": "bad91bcae9f48aecbe6c272757f130fa3332324dbab14cdc67172d1d5a7a6bfb", "bot": null, "budget": null, "position": 1, "last": "0 attack r1 b1"}, "blue": {"digest": "e57533e2fa56abe524ac29094978c347f70f4230d6599a76b62e549a408f0e16", "bot": null, "budget": null, "position": 0, "last": ""}}, "notices": [], "undo": null, "requests": 0}','{
 "format": "hulldown-save",
 "version": 1,
 "game": "tactical",
 "options": {},
 "seed": 4911110007461224,
 "dice": "manual",
 "match": null,
 "history": [
  {
   "side": "red",
   "choice": "attack r1 b1",
   "dice": []
  }
 ],
 "position": {
  "dice": "7524756793938035566",
  "first": "red",
  "acting": "red",
  "waiting_for": "red",
  "actions_under_way": 1,
  "begun": true,
  "finished_in_secret": false,
  "winners": [],
  "beaten": [],
  "in_secret": [],
  "ending": null,
  "phase": null,
  "units": [
   {
    "id": "r1",
    "type": "tank",
    "side": "red",
    "at": "D2",
    "facing": null,
    "raised_by": "red",
    "status": "in play"
   },
   {
    "id": "r2",
    "type": "artillery",
    "side": "red",
    "at": "F1",
    "facing": null,
    "raised_by": "red",
    "status": "in play"
   },
   {
    "id": "r3",
    "type": "soldier",
    "side": "red",
    "at": "E3",
    "facing": null,
    "raised_by": "red",
    "status": "in play"
   },
   {
    "id": "b1",
    "type": "soldier",
    "side": "blue",
    "at": "C4",
    "facing": null,
    "raised_by": "blue",
    "status": "in play"
   },
   {
    "id": "b2",
    "type": "tank",
    "side": "blue",
    "at": "E4",
    "facing": null,
    "raised_by": "blue",
    "status": "in play"
   },
   {
    "id": "b3",
    "type": "soldier",
    "side": "blue",
    "at": "H8",
    "facing": null,
    "raised_by": "blue",
    "status": "in play"
   },
   {
    "id": "b4",
    "type": "tank",
    "side": "blue",
    "at": "A8",
    "facing": null,
    "raised_by": "blue",
    "status": "in play"
   }
  ],
  "tracks": {
   "rounds_played": 0,
   "turn_over": false,
   "ready": {
    "r1": true,
    "r2": true,
    "r3": true,
    "b1": true,
    "b2": true,
    "b3": true,
    "b4": true
   },
   "move_spent": {},
   "attacks_made": {
    "r1": 1
   },
   "attacks_spent": {
    "r1": 1
   },
   "pushed": {},
   "held_centre": false,
   "fielded": {
    "r1": true,
    "r2": true,
    "r3": true,
    "b1": true,
    "b2": true,
    "b3": true,
    "b4": true
   }
  },
  "terrain": {},
  "counters": {
   "actor": 1
  },
  "stack": [
   {
    "in": "step game",
    "at": "step round",
    "variables": {}
   },
   {
    "in": "step round",
    "at": "step take_turns",
    "variables": {}
   },
   {
    "in": "step take_turns",
    "at": "step turn",
    "variables": {
     "each side": [
      "red",
      "blue"
     ],
     "done side": 1,
     "side": "red"
    }
   },
   {
    "in": "step turn",
    "at": "action attack",
    "variables": {
     "side": "red",
     "acting before": null,
     "the chooser": "red",
     "acting before#2": "red"
    }
   },
   {
    "in": "action attack",
    "at": "step shoot",
    "variables": {
     "side": "red",
     "attacker": "r1",
     "target": "b1",
     "actor before": 0
    }
   },
   {
    "in": "step shoot",
    "at": "roll shot",
    "variables": {
     "attacker": "r1",
     "target": "b1",
     "shot": 0,
     "natural shot": 0
    }
   },
   {
    "in": "roll shot",
    "at": "die",
    "variables": {
     "shot": 0,
     "natural shot": 0
    },
    "faces": 6
   }
  ]
 },
 "scenario": {
  "file": "ambush.yaml",
  "text": "game: tactical\ntitle: Ambush\nfirst: red\nunits:\n- {id: r1, type: tank, side: red, at: D2}\n- {id: r2, type: artillery, side: red, at: F1}\n- {id: r3, type: soldier, side: red, at: E3}\n- {id: b1, type: soldier, side: blue, at: C4}\n- {id: b2, type: tank, side: blue, at: E4}\n- {id: b3, type: soldier, side: blue, at: H8}\n- {id: b4, type: tank, side: blue, at: A8}\n"
 },
 "rules": [
  {
   "name": "tactical",
   "needs": [],
   "files": [
    {
     "file": "tactical/tactical.rules",
     "text": "game \"Tactical Game 2\"\n    \"Soldiers, tanks and artillery on a chess board, for two players and one die.\"\n\nsides: red, blue\n\nboard: size by size squares\n\n# Options\n\noption size: 8 or 6\n    \"Squares along each edge of the board.\"\noption ranges: long or short\n    \"Soldiers, tanks and artillery reach 1, 2 and 3 squares, or 1, 1 and 2.\"\noption pushing: on_a_hit or on_a_miss\n    \"When a soldier may push its target.\"\noption centre: blocks or middle_sixteen\n    \"The centre of the 8 by 8 board: any of four 3 by 3 blocks, or the middle 4 by 4.\"\noption easy_hits: no or yes\n    \"For younger players: long shots hit on a 3 too.\"\noption race_only: no or yes\n    \"For younger players: the only victory is to cross the board.\"\noption army: mixed or soldiers or tanks or guns\n    \"Two of each type or, for younger players, three of one.\"\n\nmatch best_of_three:\n    \"The first to win two games takes the match, and the loser of a game starts the next.\"\n    wins: 2\n    first: loser\n\n# The armies\n\nunit soldier:\n    movement: 2\n    range: 1\n\nunit tank:\n    movement: 2\n    range: 2\n\nunit artillery:\n    movement: 2\n    range: 3\n\nforce mixed:\n    soldier: 2\n    tank: 2\n    artillery: 2\n\nforce soldiers:\n    soldier: 3\n\nforce tanks:\n    tank: 3\n\nforce guns:\n    artillery: 3\n\nrule \"Short ranges\" when ranges is short:\n    subtract 1 from range when unit is tank or unit is artillery\n\ncheck one_to_a_square(unit: unit):\n    \"Move one of them to an empty square.\"\n    require unit is unit''s occupant when unit is in_play, \"{unit} stands on the same square as {unit''s occupant}\"\n\n# The order of play\n\ntrack rounds_played: 0\n    \"How many rounds have been finished.\"\ntrack turn_over: no, reset each turn\n    \"The side has ended its turn.\"\ntrack ready on each unit: yes, reset each turn\n    \"The unit may still do something this turn. Make a flipped unit ready, and it has its whole turn again.\"\n\nvalue back_row(side: side): row 1 if side is red otherwise row rows\n    \"Where a side sets up.\"\nvalue far_row(side: side): back_row(side''s opponent)\n    \"Where a side is heading.\"\n\nstep game:\n    \"Set up, find who starts, and play rounds until somebody wins.\"\n    deployment\n    roll_off\n    repeat until game_over:\n        round\n\nrule \"The armies come first\":\n    \"Each side takes its pieces before anything else happens, unless the scenario lists them.\"\n    before game:\n        raise_armies when no units and no reserves\n\nstep raise_armies:\n    \"Each side takes its pieces.\"\n    for each side in sides:\n        muster army for side\n\nstep deployment:\n    \"Both sides fill their back rows at once, out of each other''s sight.\"\n    for each side in sides secretly:\n        repeat number of side''s reserves times:\n            side chooses:\n                deploy(recruit: unit in side''s reserves, square: place in side''s back_row):\n                    \"Stand one unit on the back row.\"\n                    require square is empty, \"{square} is taken\"\n                    move recruit to square\n\nstep roll_off:\n    \"The higher die starts. Ties are rolled again.\"\n    repeat while first_side is nothing:\n        roll red_die by red: d6\n        roll blue_die by blue: d6\n        set first_side to red when red_die is more than blue_die\n        set first_side to blue when blue_die is more than red_die\n\nstep round:\n    \"Play a round, and count it.\"\n    take_turns\n    add 1 to rounds_played\n\nstep take_turns:\n    \"Each side takes a turn.\"\n    for each side in turn_order:\n        turn(side)\n\nstep turn(side: side):\n    \"A side acts with as many of its units as it likes, in any order.\"\n    repeat until turn_over:\n        side takes an action\n\nstep flip(unit: unit):\n    \"The unit is done for the turn.\"\n    set unit''s ready to no\n    set unit''s move_spent to no\n    set unit''s attacks_spent to 0\n\n# Moving\n\ntrack move_spent on each unit: no, reset each turn, unlisted\n    \"The unit has moved, and is not yet flipped.\"\n\nvalue attacks_on_the_move(unit: unit): no\n    \"Whether a unit may still attack after it moves.\"\n\ncondition can_enter(mover: unit, here: place, there: place):\n    \"Whether a unit may take one step of a move.\"\n    require there is empty\n\npath reach(mover: unit):\n    \"The squares that a unit can get to, a king''s step at a time.\"\n    start: mover\n    steps: mover''s movement\n    enter: can_enter\n\naction move(mover: friendly unit, destination: place):\n    \"Move a unit through empty squares.\"\n    require mover is ready, \"{mover} has already acted this turn\"\n    require mover is not move_spent, \"{mover} has already moved\"\n    require mover''s attacks_spent is 0 or mover is mobile, \"{mover} cannot move after attacking\"\n    require destination is within mover''s movement of mover, \"{mover} moves only {mover''s movement}\"\n    require destination is empty, \"{destination} is taken\"\n    require destination is in mover''s reach, \"there is no way through to {destination}\"\n    move mover to destination\n    spend_move(mover)\n\nstep spend_move(mover: unit):\n    \"A unit is done once it has moved, unless it may still attack.\"\n    set mover''s move_spent to yes\n    flip(mover) when mover is not attacks_on_the_move or mover''s attacks_spent is more than 0\n\n# Attacking\n\ntrack attacks_made on each unit: 0, reset each turn\n    \"How many times the unit has attacked this turn.\"\ntrack attacks_spent on each unit: 0, reset each turn, unlisted\n    \"How many attacks count against a unit that is not yet flipped. Lower it to give one back.\"\n\nvalue attacks(unit: unit): 1\n    \"How many attacks a unit has in a turn.\"\nvalue mobile(unit: unit): no\n    \"Whether a unit may still move after it attacks.\"\nvalue hit_number(attacker: unit, target: unit): 3\n    \"The least that the shot must roll.\"\n\nrule \"Long shots\":\n    \"Only a point-blank shot hits on a 3.\"\n    set hit_number to 5 when distance from attacker to target is more than 1\n\nrule \"Easy hits\" when easy_hits:\n    set hit_number to 3\n\naction attack(attacker: friendly unit, target: enemy unit):\n    \"Roll a die to hit an enemy in range. Nothing blocks fire.\"\n    require attacker is ready, \"{attacker} has already acted this turn\"\n    require attacker''s attacks_spent is less than attacker''s attacks, \"{attacker} has already attacked this turn\"\n    require target is within attacker''s range of attacker, \"the target is out of range\"\n    spend_attack(attacker)\n    shoot(attacker, target)\n\nstep shoot(attacker: unit, target: unit):\n    \"One die settles it.\"\n    roll shot: d6\n    if shot is at least hit_number:\n        hit(attacker, target)\n    otherwise:\n        miss(attacker, target)\n\nstep spend_attack(attacker: unit):\n    \"A unit is done once it has no attack left, unless it may still move.\"\n    add 1 to attacker''s attacks_made\n    add 1 to attacker''s attacks_spent\n    if attacker''s attacks_spent is at least attacker''s attacks:\n        flip(attacker) when attacker is not mobile or attacker is move_spent\n\nstep hit(attacker: unit, target: unit):\n    \"The shot strikes home.\"\n    knock_out(attacker, target)\n\nstep knock_out(attacker: unit, target: unit):\n    \"The target is destroyed. Every kill by a shot comes this way, whoever fires.\"\n    remove target\n\nstep miss(attacker: unit, target: unit):\n    \"Nothing happens.\"\n\naction end_turn:\n    \"Hand over to the other side.\"\n    set turn_over to yes\n\n# Abilities\n\nrule \"Tanks fire and move\":\n    set mobile to yes when unit is tank\n\nrule \"Artillery fires twice\":\n    set attacks to 2 when unit is artillery\n\ntrack pushed on each unit: no\n    \"The unit stands where an enemy shoved it.\"\n\nvalue square_behind(attacker: unit, target: unit):\n    \"One square straight away from the attacker.\"\n    neighbour of target toward (direction from attacker to target)\n\nvalue can_push(attacker: unit, target: unit): attacker is soldier and target is in_play and square_behind is empty\n    \"Whether a push is on offer.\"\n\nstep push_back(attacker: unit, target: unit):\n    \"The target gives up a square.\"\n    move target to square_behind\n    set target''s pushed to yes\n\nrule \"Soldiers push\":\n    \"A soldier that hits may shove its target back, and let it live.\"\n    instead of hit when pushing is on_a_hit and can_push:\n        attacker''s side chooses:\n            destroy:\n                \"Do not push: the soldier''s hit leads to a knock out, like any other.\"\n                as usual\n            push:\n                \"Push the target one square straight back.\"\n                push_back\n    after miss when pushing is on_a_miss and can_push:\n        attacker''s side may push:\n            \"Push the target one square straight back.\"\n            push_back\n    after move:\n        set mover''s pushed to no\n\n# Winning\n\nvictory \"Breakthrough\":\n    \"Move a unit onto the enemy''s back row. Being pushed there wins nothing.\"\n    side wins when any side''s units in side''s far_row that are not pushed\n\nvalue middle_four: places from (place at (columns / 2, rows / 2)) to (place at (columns / 2 + 1, rows / 2 + 1))\n    \"The four squares around the centre point.\"\n\nvalue holds_centre(side: side): any middle_four where number of side''s units within 1 of it is at least 5\n    \"Five squares of a 3 by 3 block that takes in the middle four.\"\n\nrule \"The centre of the small board\" when columns is 6:\n    set holds_centre to number of side''s units in middle_four is at least 3\n\nrule \"The middle sixteen\" when columns is not 6 and centre is middle_sixteen:\n    set holds_centre to number of side''s units within 1 of middle_four is at least 5\n\ntrack held_centre: no\n    \"The side whose turn it is held the centre when the turn began.\"\n\nvictory \"Hold the centre\" when not race_only:\n    \"Hold the centre at the start of your turn, and again at its end.\"\n    before turn:\n        set held_centre to side''s holds_centre\n    after turn:\n        side wins when held_centre and side''s holds_centre\n\ntrack fielded on each unit: no\n    \"The unit began the game on the board.\"\n\nvictory \"Wipe out a type\" when not race_only:\n    \"Destroy every unit of a type that the enemy began with.\"\n    after deployment:\n        for each unit in units:\n            set unit''s fielded to yes\n    side wins when any side''s opponent''s casualties that are fielded as fallen\n        where no fallen''s friends that are fallen''s type\n\nvictory \"No units left\":\n    side loses when no side''s units and no side''s reserves\n\nvalue round_limit: 30\n    \"How many rounds a game may last.\"\n\nvictory \"Out of time\":\n    \"Our own addition: a game that drags on is drawn.\"\n    after round:\n        nobody wins when rounds_played is at least round_limit\n\n# What the bots aim for\n\nvalue progress(unit: unit): unit''s row - 1 if unit''s side is red otherwise rows - unit''s row\n    \"How many rows a unit has advanced.\"\n\nvalue threat(attacker: unit, target: unit):\n    \"How many faces of the die would hit, if the attacker fired from where it stands.\"\n    7 - hit_number if target is within attacker''s range of attacker and hit_number is at most 6 otherwise 0\n\nvalue danger(unit: unit): 0 if unit is ready otherwise total of (unit''s enemies giving threat(it, unit))\n    \"The fire that a unit must face, once it can do no more this turn.\"\n\nvalue worth(unit: unit): 30 + unit''s progress * unit''s progress - 3 * unit''s danger\n    \"What a unit is worth to a bot where it stands.\"\n\nvalue score(side: side): total of side''s units'' worth\n    \"How well a side stands, for bots.\"\n"
    },
    {
     "file": "tactical/examples.rules",
     "text": "# Shooting\n\nexample \"A long shot needs a five\":\n    given scenario duel\n    when attack r1 b1\n    then the chance that b1 is removed is 1/3\n\nexample \"A tank is no harder to hit than a soldier\":\n    given scenario duel\n    when attack r1 b2\n    then the chance that b2 is removed is 1/3\n\nexample \"A point-blank shot needs a three\":\n    given scenario duel\n    when attack r3 b2\n    then the chance that b2 is removed is 2/3\n\nexample \"Artillery reaches three squares, and nothing blocks its fire\":\n    given scenario duel\n    when attack r2 b2\n    then the chance that b2 is removed is 1/3\n\nexample \"A soldier reaches only its neighbours\":\n    given scenario duel\n    then attack r3 b1 is refused by attack\n    then attack r2 b1 is allowed\n    then attack r2 b3 is refused\n\nexample \"Short ranges\":\n    given scenario duel\n    given option ranges is short\n    then r3''s range is 1 and r1''s range is 1 and r2''s range is 2\n\nexample \"Easy hits\":\n    given scenario duel\n    given option easy_hits is yes\n    when attack r1 b1\n    then the chance that b1 is removed is 2/3\n\n# A unit''s turn\n\nexample \"A move may turn a corner, but not pass through a unit\":\n    given red soldier r1 at A1\n    given red soldier r2 at A2\n    given red tank r3 at B1\n    given blue tank b1 at H8\n    then move r1 A3 is allowed\n    then move r1 A1 is refused\n    then move r1 A4 is refused\n    when move r3 B2\n    then move r1 A3 is refused\n    then move r1 C2 is allowed\n\nexample \"A unit that has moved is done\":\n    given scenario duel\n    when move r1 C3\n    then attack r1 b1 is refused\n    then move r1 C2 is refused\n\nexample \"A tank may move after it fires, and others may act in between\":\n    given scenario duel\n    when attack r1 b1 rolling 1\n    then attack r1 b1 is refused\n    when move r3 D3\n    when move r1 A2\n    then r1 is not ready\n\nexample \"Artillery fires twice, at any targets, but then cannot move\":\n    given scenario duel\n    when attack r2 b1 rolling 1\n    then move r2 G1 is refused\n    when attack r2 b2 rolling 1\n    then attack r2 b2 is refused\n\nexample \"A turn lasts until it is ended\":\n    given red soldier r1 at A1\n    given blue soldier b1 at H8\n    when move r1 A2\n    then acting_side is red\n    when end_turn\n    when end_turn\n    then acting_side is red and r1 is ready\n\n# Pushing\n\nexample \"A soldier that hits may push\":\n    given scenario duel\n    when attack r3 b2 rolling 3\n    when push\n    then b2 is at E5 and b2 is in_play\n\nexample \"With no room behind the target, a hit destroys it\":\n    given red soldier r1 at C3\n    given blue tank b1 at D4\n    given blue tank b2 at E5\n    when attack r1 b1 rolling 3\n    then b1 is removed\n\nexample \"Being pushed onto the far row wins nothing\":\n    given red soldier r1 at C3\n    given blue tank b1 at C2\n    when attack r1 b1 rolling 6\n    when push\n    then b1 is at C1 and not game_over\n\nexample \"Pushing on a miss\":\n    given scenario duel\n    given option pushing is on_a_miss\n    when attack r3 b2 rolling 2\n    then decline is allowed\n    when push\n    then b2 is at E5\n\n# Winning\n\nexample \"Reaching the far row wins at once\":\n    given red soldier r1 at C6\n    given blue soldier b1 at H8\n    when move r1 C8\n    then red is victorious\n\nexample \"The centre must be held from the start of a turn to its end\":\n    given red soldier r1 at C3\n    given red soldier r2 at D3\n    given red tank r3 at E3\n    given red tank r4 at C5\n    given red artillery r5 at E1\n    given blue soldier b1 at H8\n    when move r5 E2\n    when end_turn\n    when end_turn\n    when move r5 E4\n    when end_turn\n    when end_turn\n    then not game_over\n    when end_turn\n    then red is victorious\n\nexample \"Three of the middle four hold the small board\":\n    given option size is 6\n    given red soldier r1 at C3\n    given red soldier r2 at D3\n    given red tank r3 at D4\n    given blue soldier b1 at F6\n    when end_turn\n    then red is victorious\n\nexample \"The last of a type falls\":\n    given red artillery r1 at C2\n    given blue tank b1 at C4\n    given blue tank b2 at D4\n    given blue soldier b3 at H8\n    when attack r1 b1 rolling 5\n    then not game_over\n    when attack r1 b2 rolling 5\n    then red is victorious\n\nexample \"Thirty rounds make a draw\":\n    given scenario duel\n    given rounds_played is 29\n    when end_turn\n    then not game_over\n    when end_turn\n    then game_over and no sides that are victorious\n"
    }
   ]
  },
  {
   "name": "steady",
   "needs": [],
   "files": [
    {
     "file": "steady.rules",
     "text": "house rules \"Steady\" for tactical\nrule \"Steady\":\n    add 1 to hit_number\n"
    }
   ]
  }
 ]
}
');
COMMIT;
