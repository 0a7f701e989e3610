PRAGMA application_id = 1835099748;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE daemon (id INTEGER PRIMARY KEY CHECK (id = 1), has_run INTEGER);
INSERT INTO "daemon" VALUES(1,1);
CREATE TABLE games (id TEXT PRIMARY KEY, thread TEXT, added REAL, over INTEGER DEFAULT 0, current_thread TEXT, draft INTEGER, locked_keys TEXT, seed TEXT);
INSERT INTO "games" VALUES('game','thread',1799064000.0,0,NULL,0,'{"mode": "moderator", "setup": null, "players'' roles": {"0": ["town cop", null, ""], "1": ["town vanilla", null, ""], "2": ["town doctor", null, ""], "3": ["town vanilla", null, ""], "4": ["town vanilla", null, ""], "5": ["mafia roleblocker", null, ""], "6": ["mafia goon", null, ""], "7": ["town vanilla", null, ""]}, "roles": {}, "factions": {}, "first": "day", "cycle": "day-night", "night.system": "natural", "night.order": "", "night.role_checks_show_modifiers": false, "night.dead_get_results": false, "night.looped_blocks_hold": false, "night.dead_can_recruit": true, "day.elimination": "hybrid", "day.tie": "nobody", "day.no_elimination": "majority", "day.private": false, "day.eliminations": 1, "day.self_votes": true, "day.locked": "never", "day.compulsory": false, "days": {}, "ghost_town": false, "reveal": {}, "who has which character": {}}','5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e');
CREATE TABLE held_parts (letter INTEGER PRIMARY KEY, reference TEXT, thread TEXT, opens INTEGER);
CREATE TABLE journal (seq INTEGER PRIMARY KEY, game TEXT, time REAL, kind TEXT, body TEXT);
INSERT INTO "journal" VALUES(1,'game',1799064000.0,'Roster','{"names":["Ann","Bob","Cid","Dee","Eve","Fay","Gus","Hal"],"setup":null,"seed_hash":"5517305996955e932bd34ade377dfb9594778118b93eca5dcf7330de0827a793","pinned":true,"numbers":[]}');
INSERT INTO "journal" VALUES(2,'game',1799064000.0,'Casting','{"seed":"5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e","roles":[{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"cop","modifiers":[],"own":[{"verb":"investigate","words":["investigate","check","inspect","cop","peek","scan","target"],"effects":["alignment"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]}],"traits":["armed"],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"doctor","modifiers":[],"own":[{"verb":"protect","words":["protect","save","heal","doc","doctor","target"],"effects":["protect"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]}],"traits":["unarmed"],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},{"faction":{"name":"mafia","alignment":"mafia","goal":{"aim":"parity","marks":[],"ends":false},"abilities":[{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]}],"secret":false},"name":"roleblocker","modifiers":[],"own":[{"verb":"block","words":["block","roleblock","rb","hook","distract","target"],"effects":["cancel"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]}],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},{"faction":{"name":"mafia","alignment":"mafia","goal":{"aim":"parity","marks":[],"ends":false},"abilities":[{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]}],"secret":false},"name":"goon","modifiers":[],"own":[],"traits":["plain-looking"],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null}],"factions":[{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},{"name":"mafia","alignment":"mafia","goal":{"aim":"parity","marks":[],"ends":false},"abilities":[{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]}],"secret":false},{"name":"cult","alignment":"cult","goal":{"aim":"parity","marks":[],"ends":false},"abilities":[],"secret":false},{"name":"solo","alignment":"solo","goal":{"aim":"survive","marks":[],"ends":false},"abilities":[],"secret":false}]}');
INSERT INTO "journal" VALUES(3,'game',1799064000.0,'RoleCard','{"to":[0],"role":{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"cop","modifiers":[],"own":[{"verb":"investigate","words":["investigate","check","inspect","cop","peek","scan","target"],"effects":["alignment"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]}],"traits":["armed"],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"team":[],"chats":[],"changed":false,"character":"","card":"","card_is_for_old_role":false}');
INSERT INTO "journal" VALUES(4,'game',1799064000.0,'RoleCard','{"to":[1],"role":{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"team":[],"chats":[],"changed":false,"character":"","card":"","card_is_for_old_role":false}');
INSERT INTO "journal" VALUES(5,'game',1799064000.0,'RoleCard','{"to":[2],"role":{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"doctor","modifiers":[],"own":[{"verb":"protect","words":["protect","save","heal","doc","doctor","target"],"effects":["protect"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]}],"traits":["unarmed"],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"team":[],"chats":[],"changed":false,"character":"","card":"","card_is_for_old_role":false}');
INSERT INTO "journal" VALUES(6,'game',1799064000.0,'RoleCard','{"to":[3],"role":{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"team":[],"chats":[],"changed":false,"character":"","card":"","card_is_for_old_role":false}');
INSERT INTO "journal" VALUES(7,'game',1799064000.0,'RoleCard','{"to":[4],"role":{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"team":[],"chats":[],"changed":false,"character":"","card":"","card_is_for_old_role":false}');
INSERT INTO "journal" VALUES(8,'game',1799064000.0,'RoleCard','{"to":[5],"role":{"faction":{"name":"mafia","alignment":"mafia","goal":{"aim":"parity","marks":[],"ends":false},"abilities":[{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]}],"secret":false},"name":"roleblocker","modifiers":[],"own":[{"verb":"block","words":["block","roleblock","rb","hook","distract","target"],"effects":["cancel"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]}],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"team":[[6,["mafia","goon"]]],"chats":[{"name":"mafia","members":[5,6],"chat":{"hours":"night","thread":""}}],"changed":false,"character":"","card":"","card_is_for_old_role":false}');
INSERT INTO "journal" VALUES(9,'game',1799064000.0,'RoleCard','{"to":[6],"role":{"faction":{"name":"mafia","alignment":"mafia","goal":{"aim":"parity","marks":[],"ends":false},"abilities":[{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]}],"secret":false},"name":"goon","modifiers":[],"own":[],"traits":["plain-looking"],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"team":[[5,["mafia","roleblocker"]]],"chats":[{"name":"mafia","members":[5,6],"chat":{"hours":"night","thread":""}}],"changed":false,"character":"","card":"","card_is_for_old_role":false}');
INSERT INTO "journal" VALUES(10,'game',1799064000.0,'RoleCard','{"to":[7],"role":{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"team":[],"chats":[],"changed":false,"character":"","card":"","card_is_for_old_role":false}');
INSERT INTO "journal" VALUES(11,'game',1799064000.0,'PhaseStart','{"stage":"day","number":1,"time":"2027-01-04T12:00:00Z","ballots":[{"key":"main","electorate":[0,1,2,3,4,5,6,7],"candidates":[{"slot":0},{"slot":1},{"slot":2},{"slot":3},{"slot":4},{"slot":5},{"slot":6},{"slot":7}],"method":{"elimination":"hybrid","tie":"nobody","passing":"majority","hammers":true,"may_pass":true,"self_votes":true,"locked":false,"eliminations":1,"compulsory":false},"venue":"thread","binding":true,"royal":false,"preset":false,"thread":"","round":1,"runoff":false,"warns_of_elo":false}],"silenced":[],"unit":"","acting":false,"again":false}');
INSERT INTO "journal" VALUES(12,'game',1799064000.0,'Opening','{"time":"2027-01-04T12:00:00Z","deadline":"2027-01-06T12:00:00Z"}');
INSERT INTO "journal" VALUES(13,'game',1799064000.0,'Speech','{"post":{"time":"2027-01-04T12:00:00Z","number":1,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(14,'game',1799064060.0,'Speech','{"post":{"time":"2027-01-04T12:01:00Z","number":2,"link":""},"slot":0}');
INSERT INTO "journal" VALUES(15,'game',1799064060.0,'Vote','{"ballot":"main","entry":{"voter":0,"reading":{"slot":1},"post":{"time":"2027-01-04T12:01:00Z","number":2,"link":""},"seen":"2027-01-04T12:01:00Z","move":"vote"}}');
INSERT INTO "journal" VALUES(16,'game',1799064120.0,'Speech','{"post":{"time":"2027-01-04T12:02:00Z","number":3,"link":""},"slot":1}');
INSERT INTO "journal" VALUES(17,'game',1799064120.0,'Vote','{"ballot":"main","entry":{"voter":1,"reading":{"unclear":{"text":"Xyzzy","fits":[],"hosts":[],"doubt":"name"}},"post":{"time":"2027-01-04T12:02:00Z","number":3,"link":""},"seen":"2027-01-04T12:02:00Z","move":"vote"}}');
INSERT INTO "journal" VALUES(18,'game',1799064120.0,'VoteQuery','{"ballot":"main","slot":1,"reading":{"text":"Xyzzy","fits":[],"hosts":[],"doubt":"name"},"post":{"time":"2027-01-04T12:02:00Z","number":3,"link":""}}');
INSERT INTO "journal" VALUES(19,'game',1799064120.0,'Speech','{"post":{"time":"2027-01-04T12:02:00Z","number":4,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(20,'game',1799064180.0,'Speech','{"post":{"time":"2027-01-04T12:03:00Z","number":5,"link":""},"slot":2}');
INSERT INTO "journal" VALUES(21,'game',1799064180.0,'Absence','{"slot":2,"time":"2027-01-04T12:03:00Z","start":"2027-01-04T12:03:00Z","end":"2027-01-07T00:00:00Z"}');
INSERT INTO "journal" VALUES(22,'game',1799064180.0,'Speech','{"post":{"time":"2027-01-04T12:03:00Z","number":6,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(23,'game',1799064240.0,'Speech','{"post":{"time":"2027-01-04T12:04:00Z","number":7,"link":""},"slot":3}');
INSERT INTO "journal" VALUES(24,'game',1799064240.0,'TallyRequest','{"ballot":"main","slot":3}');
INSERT INTO "journal" VALUES(25,'game',1799064240.0,'Tally','{"ballot":"main","time":"2027-01-04T12:04:00Z"}');
INSERT INTO "journal" VALUES(26,'game',1799064240.0,'Showing','{"time":"2027-01-04T12:04:00Z","lapses":"2027-01-05T00:04:00Z"}');
INSERT INTO "journal" VALUES(27,'game',1799064240.0,'Speech','{"post":{"time":"2027-01-04T12:04:00Z","number":8,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(28,'game',1799064300.0,'Hearing','{"by":"hana","words":"alias Bobcat = Bob"}');
INSERT INTO "journal" VALUES(29,'game',1799064300.0,'Alias','{"text":"Bobcat","slot":1}');
INSERT INTO "journal" VALUES(30,'game',1799064300.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(31,'game',1799064300.0,'Speech','{"post":{"time":"2027-01-04T12:05:00Z","number":9,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(32,'game',1799064360.0,'Speech','{"post":{"time":"2027-01-04T12:06:00Z","number":10,"link":""},"slot":4}');
INSERT INTO "journal" VALUES(33,'game',1799064360.0,'Vote','{"ballot":"main","entry":{"voter":4,"reading":{"slot":1},"post":{"time":"2027-01-04T12:06:00Z","number":10,"link":""},"seen":"2027-01-04T12:06:00Z","move":"vote"}}');
INSERT INTO "journal" VALUES(34,'game',1799064420.0,'Hearing','{"by":"hana","words":"ignore post 2"}');
INSERT INTO "journal" VALUES(35,'game',1799064420.0,'Erasure','{"ballot":"main","number":2}');
INSERT INTO "journal" VALUES(36,'game',1799064420.0,'Amendment','{"ballot":"main","readings":[[0,{"unclear":{"text":"","fits":[],"hosts":[],"doubt":"markup"}}]],"floor":2}');
INSERT INTO "journal" VALUES(37,'game',1799064420.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(38,'game',1799064420.0,'Speech','{"post":{"time":"2027-01-04T12:07:00Z","number":11,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(39,'game',1799064480.0,'Hearing','{"by":"hana","words":"count post 2 as Bob"}');
INSERT INTO "journal" VALUES(40,'game',1799064480.0,'Recount','{"ballot":"main","slot":0,"post":{"time":"2027-01-04T12:01:00Z","number":2,"link":""},"choice":{"slot":1}}');
INSERT INTO "journal" VALUES(41,'game',1799064480.0,'Insertion','{"ballot":"main","place":1,"entry":{"voter":0,"reading":{"unclear":{"text":"","fits":[],"hosts":[],"doubt":"markup"}},"post":{"time":"2027-01-04T12:01:00Z","number":2,"link":""},"seen":null,"move":"vote"}}');
INSERT INTO "journal" VALUES(42,'game',1799064480.0,'Amendment','{"ballot":"main","readings":[[1,{"slot":1}]],"floor":3}');
INSERT INTO "journal" VALUES(43,'game',1799064480.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(44,'game',1799064480.0,'Speech','{"post":{"time":"2027-01-04T12:08:00Z","number":12,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(45,'game',1799064540.0,'Hearing','{"by":"hana","words":"extend 1h"}');
INSERT INTO "journal" VALUES(46,'game',1799064540.0,'Extension','{"deadline":"2027-01-06T13:00:00Z","outage":false,"asked":false,"late":false}');
INSERT INTO "journal" VALUES(47,'game',1799064540.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(48,'game',1799064540.0,'Speech','{"post":{"time":"2027-01-04T12:09:00Z","number":13,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(49,'game',1799064600.0,'Hearing','{"by":"hana","words":"pause"}');
INSERT INTO "journal" VALUES(50,'game',1799064600.0,'Pause','{"time":"2027-01-04T12:10:00Z","stalemate":false}');
INSERT INTO "journal" VALUES(51,'game',1799064600.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(52,'game',1799064600.0,'Speech','{"post":{"time":"2027-01-04T12:10:00Z","number":14,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(53,'game',1799064660.0,'Speech','{"post":{"time":"2027-01-04T12:11:00Z","number":15,"link":""},"slot":5}');
INSERT INTO "journal" VALUES(54,'game',1799064660.0,'VoteMissed','{"slot":5,"reading":{"slot":0},"post":{"time":"2027-01-04T12:11:00Z","number":15,"link":""}}');
INSERT INTO "journal" VALUES(55,'game',1799064660.0,'Rebuff','{"slot":5,"post":{"time":"2027-01-04T12:11:00Z","number":15,"link":""},"why":"paused"}');
INSERT INTO "journal" VALUES(56,'game',1799064660.0,'Speech','{"post":{"time":"2027-01-04T12:11:00Z","number":16,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(57,'game',1799064720.0,'Hearing','{"by":"hana","words":"resume"}');
INSERT INTO "journal" VALUES(58,'game',1799064720.0,'Resumption','{"time":"2027-01-04T12:12:00Z"}');
INSERT INTO "journal" VALUES(59,'game',1799064720.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(60,'game',1799064720.0,'Speech','{"post":{"time":"2027-01-04T12:12:00Z","number":17,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(61,'game',1799064780.0,'Hearing','{"by":"hana","words":"say The lamp is lit."}');
INSERT INTO "journal" VALUES(62,'game',1799064780.0,'Announcement','{"text":"The lamp is lit."}');
INSERT INTO "journal" VALUES(63,'game',1799064780.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(64,'game',1799064780.0,'Speech','{"post":{"time":"2027-01-04T12:13:00Z","number":18,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(65,'game',1799064840.0,'Hearing','{"by":"hana","words":"warn Gus: Be kind."}');
INSERT INTO "journal" VALUES(66,'game',1799064840.0,'HostWord','{"to":[6],"text":"Be kind.","warning":true}');
INSERT INTO "journal" VALUES(67,'game',1799064840.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(68,'game',1799064900.0,'Hearing','{"by":"hana","words":"prod Hal"}');
INSERT INTO "journal" VALUES(69,'game',1799064900.0,'Prod','{"to":[7],"time":"2027-01-04T12:15:00Z","number":1,"by_host":true}');
INSERT INTO "journal" VALUES(70,'game',1799064900.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(71,'game',1799064960.0,'Hearing','{"by":"hana","words":"replace Dee with Zed"}');
INSERT INTO "journal" VALUES(72,'game',1799064960.0,'Replacement','{"slot":3,"name":"Zed","former":"Dee","time":"2027-01-04T12:16:00Z"}');
INSERT INTO "journal" VALUES(73,'game',1799064960.0,'RoleCard','{"to":[3],"role":{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"team":[],"chats":[],"changed":false,"character":"","card":"","card_is_for_old_role":false}');
INSERT INTO "journal" VALUES(74,'game',1799064960.0,'Briefing','{"to":[3],"topic":"status","role":{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"standing":[],"shots":[],"results":[]}');
INSERT INTO "journal" VALUES(75,'game',1799064960.0,'Handover','{"to":[3],"deliveries":[],"lines":[],"suspended":[]}');
INSERT INTO "journal" VALUES(76,'game',1799064960.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(77,'game',1799064960.0,'Speech','{"post":{"time":"2027-01-04T12:16:00Z","number":19,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(78,'game',1799065020.0,'Hearing','{"by":"hana","words":"modkill Hal: absent"}');
INSERT INTO "journal" VALUES(79,'game',1799065020.0,'Modkill','{"slot":7,"reason":"absent","idle":false}');
INSERT INTO "journal" VALUES(80,'game',1799065020.0,'Flip','{"slot":7,"words":["town","vanilla"],"stage":"modkill","number":1,"character":""}');
INSERT INTO "journal" VALUES(81,'game',1799065020.0,'Departure','{"slots":[7],"post":{"time":"2027-01-04T12:17:00Z","number":19,"link":""}}');
INSERT INTO "journal" VALUES(82,'game',1799065020.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(83,'game',1799065020.0,'Speech','{"post":{"time":"2027-01-04T12:17:00Z","number":20,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(84,'game',1799065080.0,'Hearing','{"by":"hana","words":"flavour The lamp goes out."}');
INSERT INTO "journal" VALUES(85,'game',1799065080.0,'Flavour','{"text":"The lamp goes out."}');
INSERT INTO "journal" VALUES(86,'game',1799065080.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(87,'game',1799065140.0,'Refusal','{"to":[0],"fault":"not night","role":{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"cop","modifiers":[],"own":[{"verb":"investigate","words":["investigate","check","inspect","cop","peek","scan","target"],"effects":["alignment"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]}],"traits":["armed"],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"standing":[],"word":"","name":null}');
INSERT INTO "journal" VALUES(88,'game',1799065140.0,'Tally','{"ballot":"main","time":"2027-01-04T12:19:00Z"}');
INSERT INTO "journal" VALUES(89,'game',1799065140.0,'Showing','{"time":"2027-01-04T12:19:00Z","lapses":"2027-01-05T00:19:00Z"}');
INSERT INTO "journal" VALUES(90,'game',1799065140.0,'Speech','{"post":{"time":"2027-01-04T12:19:00Z","number":21,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(91,'game',1799065200.0,'Speech','{"post":{"time":"2027-01-04T12:20:00Z","number":22,"link":""},"slot":5}');
INSERT INTO "journal" VALUES(92,'game',1799065200.0,'Vote','{"ballot":"main","entry":{"voter":5,"reading":{"slot":1},"post":{"time":"2027-01-04T12:20:00Z","number":22,"link":""},"seen":"2027-01-04T12:20:00Z","move":"vote"}}');
INSERT INTO "journal" VALUES(93,'game',1799065260.0,'Speech','{"post":{"time":"2027-01-04T12:21:00Z","number":23,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(94,'game',1799065260.0,'Hearing','{"by":"hana","words":"end phase"}');
INSERT INTO "journal" VALUES(95,'game',1799065260.0,'Curtailment','{"deadline":"2027-01-04T12:21:00Z"}');
INSERT INTO "journal" VALUES(96,'game',1799065260.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(97,'game',1799065260.0,'Hold','{"ballot":"main","time":"2027-01-04T12:21:00Z","places":[2],"by_hammer":false,"approval":false}');
INSERT INTO "journal" VALUES(98,'game',1799065260.0,'Showing','{"time":"2027-01-04T12:21:00Z","lapses":"2027-01-05T00:21:00Z"}');
INSERT INTO "journal" VALUES(99,'game',1799065320.0,'Hearing','{"by":"hana","words":"approve"}');
INSERT INTO "journal" VALUES(100,'game',1799065320.0,'Narration','{"text":"The lamp goes out."}');
INSERT INTO "journal" VALUES(101,'game',1799065320.0,'Dusk','{"time":"2027-01-04T12:21:00Z","outcomes":{"main":{"grounds":"plurality","eliminated":[1],"leaders":[{"slot":1}],"swayed":false,"option":null,"undecided":0}}}');
INSERT INTO "journal" VALUES(102,'game',1799065320.0,'Flip','{"slot":1,"words":["town","vanilla"],"stage":"day","number":1,"character":""}');
INSERT INTO "journal" VALUES(103,'game',1799065320.0,'PhaseStart','{"stage":"night","number":1,"time":"2027-01-04T12:21:00Z","ballots":[],"silenced":[],"unit":"","acting":true,"again":false}');
INSERT INTO "journal" VALUES(104,'game',1799065320.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(105,'game',1799065320.0,'Opening','{"time":"2027-01-04T12:22:00Z","deadline":"2027-01-05T12:22:00Z"}');
INSERT INTO "journal" VALUES(106,'game',1799065320.0,'Speech','{"post":{"time":"2027-01-04T12:22:00Z","number":25,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(107,'game',1799065380.0,'Order','{"to":[0],"by":0,"action":{"actor":0,"ability":{"verb":"investigate","words":["investigate","check","inspect","cop","peek","scan","target"],"effects":["alignment"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[6],"text":"","using":[]},"time":"2027-01-04T12:23:00Z"}');
INSERT INTO "journal" VALUES(108,'game',1799065440.0,'Order','{"to":[2],"by":2,"action":{"actor":2,"ability":{"verb":"protect","words":["protect","save","heal","doc","doctor","target"],"effects":["protect"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[4],"text":"","using":[]},"time":"2027-01-04T12:24:00Z"}');
INSERT INTO "journal" VALUES(109,'game',1799065500.0,'Withdrawal','{"to":[2],"by":2,"action":{"actor":2,"ability":{"verb":"protect","words":["protect","save","heal","doc","doctor","target"],"effects":["protect"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[4],"text":"","using":[]},"time":"2027-01-04T12:25:00Z","cause":"asked"}');
INSERT INTO "journal" VALUES(110,'game',1799065560.0,'Order','{"to":[2],"by":2,"action":{"actor":2,"ability":{"verb":"protect","words":["protect","save","heal","doc","doctor","target"],"effects":["protect"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]},"time":"2027-01-04T12:26:00Z"}');
INSERT INTO "journal" VALUES(111,'game',1799065620.0,'Order','{"to":[5,6],"by":6,"action":{"actor":6,"ability":{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]},"time":"2027-01-04T12:27:00Z"}');
INSERT INTO "journal" VALUES(112,'game',1799065680.0,'ChatLine','{"to":[5,6],"chat":"mafia","by":6,"text":"Ann knows too much."}');
INSERT INTO "journal" VALUES(113,'game',1799065740.0,'Briefing','{"to":[4],"topic":"status","role":{"faction":{"name":"town","alignment":"town","goal":{"aim":"town","marks":[],"ends":false},"abilities":[],"secret":false},"name":"vanilla","modifiers":[],"own":[],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"standing":[],"shots":[],"results":[]}');
INSERT INTO "journal" VALUES(114,'game',1799065800.0,'Hearing','{"by":"hana","words":"suspend Fay: block"}');
INSERT INTO "journal" VALUES(115,'game',1799065800.0,'Suspension','{"to":[5],"word":"block","on":true}');
INSERT INTO "journal" VALUES(116,'game',1799065800.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(117,'game',1799065860.0,'Hearing','{"by":"hana","words":"undo"}');
INSERT INTO "journal" VALUES(118,'game',1799065860.0,'Reversal','{}');
INSERT INTO "journal" VALUES(119,'game',1799065860.0,'Intervention','{"to":[5],"undone":true}');
INSERT INTO "journal" VALUES(120,'game',1799065860.0,'Briefing','{"to":[5],"topic":"status","role":{"faction":{"name":"mafia","alignment":"mafia","goal":{"aim":"parity","marks":[],"ends":false},"abilities":[{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]}],"secret":false},"name":"roleblocker","modifiers":[],"own":[{"verb":"block","words":["block","roleblock","rb","hook","distract","target"],"effects":["cancel"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]}],"traits":[],"vests":0,"own_goal":null,"chats":[],"cover":null,"enables":"","heir":"","ward":null,"flavour":"","fact":"","counts_as":[],"limited":[],"backup":null,"lover":null,"mark":null},"standing":[{"actor":6,"ability":{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]}],"shots":[],"results":[]}');
INSERT INTO "journal" VALUES(121,'game',1799065860.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(122,'game',1799141460.0,'Reminder','{"time":"2027-01-05T09:31:00Z"}');
INSERT INTO "journal" VALUES(123,'game',1799141460.0,'Nudge','{"to":[5],"words":["block"]}');
INSERT INTO "journal" VALUES(124,'game',1799155860.0,'Resolution','{"stage":"night","number":1,"night":{"deeds":[{"ordered":{"actor":0,"ability":{"verb":"investigate","words":["investigate","check","inspect","cop","peek","scan","target"],"effects":["alignment"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[6],"text":"","using":[]},"final":{"actor":0,"ability":{"verb":"investigate","words":["investigate","check","inspect","cop","peek","scan","target"],"effects":["alignment"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[6],"text":"","using":[]},"fate":"done"},{"ordered":{"actor":2,"ability":{"verb":"protect","words":["protect","save","heal","doc","doctor","target"],"effects":["protect"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]},"final":{"actor":2,"ability":{"verb":"protect","words":["protect","save","heal","doc","doctor","target"],"effects":["protect"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]},"fate":"done"},{"ordered":{"actor":6,"ability":{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]},"final":{"actor":6,"ability":{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]},"fate":"done"}],"deaths":[],"reports":[{"action":{"actor":0,"ability":{"verb":"investigate","words":["investigate","check","inspect","cop","peek","scan","target"],"effects":["alignment"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[6],"text":"","using":[]},"question":"alignment","word":"not town","slots":null}],"steps":[{"turn":"acted","action":{"actor":0,"ability":{"verb":"investigate","words":["investigate","check","inspect","cop","peek","scan","target"],"effects":["alignment"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[6],"text":"","using":[]},"cause":null,"slot":null,"by":null},{"turn":"acted","action":{"actor":2,"ability":{"verb":"protect","words":["protect","save","heal","doc","doctor","target"],"effects":["protect"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]},"cause":null,"slot":null,"by":null},{"turn":"acted","action":{"actor":6,"ability":{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]},"cause":null,"slot":null,"by":null},{"turn":"protected","action":{"actor":6,"ability":{"verb":"kill","words":["kill","nightkill","nk","murder","attack","eliminate","shoot","target"],"effects":["attack"],"traits":[],"shots":null,"team":true,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]},"cause":{"actor":2,"ability":{"verb":"protect","words":["protect","save","heal","doc","doctor","target"],"effects":["protect"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[0],"text":"","using":[]},"slot":0,"by":6}]}}');
INSERT INTO "journal" VALUES(125,'game',1799155860.0,'Dawn','{"deaths":[]}');
INSERT INTO "journal" VALUES(126,'game',1799155860.0,'PhaseStart','{"stage":"day","number":2,"time":"2027-01-05T12:22:00Z","ballots":[{"key":"main","electorate":[0,2,3,4,5,6],"candidates":[{"slot":0},{"slot":2},{"slot":3},{"slot":4},{"slot":5},{"slot":6}],"method":{"elimination":"hybrid","tie":"nobody","passing":"majority","hammers":true,"may_pass":true,"self_votes":true,"locked":false,"eliminations":1,"compulsory":false},"venue":"thread","binding":true,"royal":false,"preset":false,"thread":"","round":1,"runoff":false,"warns_of_elo":false}],"silenced":[],"unit":"","acting":false,"again":false}');
INSERT INTO "journal" VALUES(127,'game',1799155860.0,'Result','{"to":[0],"stage":"night","number":1,"report":{"action":{"actor":0,"ability":{"verb":"investigate","words":["investigate","check","inspect","cop","peek","scan","target"],"effects":["alignment"],"traits":[],"shots":null,"team":false,"about":"","nights":[],"finds":"","gifts":[]},"targets":[6],"text":"","using":[]},"question":"alignment","word":"not town","slots":null}}');
INSERT INTO "journal" VALUES(128,'game',1799155860.0,'Opening','{"time":"2027-01-05T13:31:00Z","deadline":"2027-01-07T13:31:00Z"}');
INSERT INTO "journal" VALUES(129,'game',1799155860.0,'Speech','{"post":{"time":"2027-01-05T13:31:00Z","number":26,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(130,'game',1799155920.0,'Speech','{"post":{"time":"2027-01-05T13:32:00Z","number":27,"link":""},"slot":0}');
INSERT INTO "journal" VALUES(131,'game',1799155920.0,'Vote','{"ballot":"main","entry":{"voter":0,"reading":{"slot":6},"post":{"time":"2027-01-05T13:32:00Z","number":27,"link":""},"seen":"2027-01-05T13:32:00Z","move":"vote"}}');
INSERT INTO "journal" VALUES(132,'game',1799155980.0,'Speech','{"post":{"time":"2027-01-05T13:33:00Z","number":28,"link":""},"slot":2}');
INSERT INTO "journal" VALUES(133,'game',1799155980.0,'Vote','{"ballot":"main","entry":{"voter":2,"reading":{"slot":6},"post":{"time":"2027-01-05T13:33:00Z","number":28,"link":""},"seen":"2027-01-05T13:33:00Z","move":"vote"}}');
INSERT INTO "journal" VALUES(134,'game',1799156040.0,'Speech','{"post":{"time":"2027-01-05T13:34:00Z","number":29,"link":""},"slot":null}');
INSERT INTO "journal" VALUES(135,'game',1799156040.0,'TallyRequest','{"ballot":"main","slot":null}');
INSERT INTO "journal" VALUES(136,'game',1799156040.0,'Hearing','{"by":"hana","words":"tally"}');
INSERT INTO "journal" VALUES(137,'game',1799156040.0,'Tally','{"ballot":"main","time":"2027-01-05T13:34:00Z"}');
INSERT INTO "journal" VALUES(138,'game',1799156040.0,'Verdict','{"outcome":"done"}');
INSERT INTO "journal" VALUES(139,'game',1799156040.0,'Speech','{"post":{"time":"2027-01-05T13:34:00Z","number":30,"link":""},"slot":null}');
CREATE TABLE known_accounts (
  seq INTEGER PRIMARY KEY, game TEXT, folded_name TEXT, id TEXT, name TEXT,
  UNIQUE (game, folded_name));
INSERT INTO "known_accounts" VALUES(1,'game','zed','zed','Zed');
INSERT INTO "known_accounts" VALUES(2,'game','dee','dee','Dee');
CREATE TABLE messages (
  seq INTEGER PRIMARY KEY, source TEXT, id TEXT, time REAL, body TEXT,
  game TEXT, account TEXT, handled INTEGER, UNIQUE (source, id));
INSERT INTO "messages" VALUES(1,'thread:game:thread','line 1',1799064000.0,'{"id":"line 1","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:00:00Z","runs":[{"text":"Welcome to Half Played","marks":["bold"],"link":""},{"text":", hosted by Hana. I am mafiad, the bot that moderates this game. Every player has been sent their role.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Setup","marks":["bold"],"link":""},{"text":"\n","marks":[],"link":""},{"text":"A closed setup for 8 players. The town wins when every hostile player is dead and a town player is alive; your role message gives your own goal.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"The hosts assigned some or all of the roles.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"When a player is eliminated, I reveal their role. When a player is killed at night, I reveal their role.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Rules and how to vote","marks":["bold"],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Days","marks":["bold"],"link":""},{"text":" last up to 48 hours.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"To vote, use \"Vote: NAME\" in bold or on a line of its own, or the vote tag if the site has one. You may vote for \"no elimination\". \"Unvote\" takes your vote back, and \"Votecount\" asks me for a vote count. Votes in quotes, spoilers, code or edits do not count. If the result depends on a vote that I am unsure of, I hold the result and ask the voter.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"The day ends as soon as more than half of the living players vote for the same choice. At the deadline, the most votes decide.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"In a tie, nobody is eliminated.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Nights","marks":["bold"],"link":""},{"text":" last 24 hours.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Send actions to me by private message once the day has ended. I answer each one, and the last one you send counts.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Actions follow natural resolution: each is resolved after anything that could stop or redirect it. If they form a loop, the order is commute, swap, block, jail, trap, rolestop, redirect, and then whichever was sent first. Protection comes before kills, and a player who dies in the night still acts.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Activity","marks":["bold"],"link":""},{"text":"\n","marks":[],"link":""},{"text":"After 24 hours of play without a post, I prod you in private. If you do not post within 24 hours of a prod, or go inactive again after 3 prods, I tell the hosts.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"If you will be away, post \"V/LA until\" and the date. To ask the hosts something, put \"@mod\" before your question.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"If the dead have a chat in this game, they can write in it by sending me \"chat:\" followed by their message.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"All random choices come from one secret seed, which I will reveal at the end. Its SHA-256 is 5517305996955e932bd34ade377dfb9594778118b93eca5dcf7330de0827a793","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Day 1 begins.","marks":["bold"],"link":""},{"text":" With 8 alive, it takes 5 votes to eliminate.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Alive (8): Ann, Bob, Cid, Dee, Eve, Fay, Gus, Hal","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Deadline: ","marks":[],"link":""},{"text":"Wed 6 Jan 2027, 12:00 UTC","marks":["bold"],"link":""},{"text":" (48 hours left)","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 4b5bc943ba)","marks":[],"link":""}],"own":true,"number":1,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(2,'thread:game:thread','line 2',1799064060.0,'{"id":"line 2","author":{"id":"ann","name":"Ann"},"time":"2027-01-04T12:01:00Z","runs":[{"text":"Vote: Bob","marks":[],"link":""}],"own":false,"number":2,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(3,'thread:game:thread','line 3',1799064120.0,'{"id":"line 3","author":{"id":"bob","name":"Bob"},"time":"2027-01-04T12:02:00Z","runs":[{"text":"Vote: Xyzzy","marks":[],"link":""}],"own":false,"number":3,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(4,'thread:game:thread','line 4',1799064120.0,'{"id":"line 4","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:02:00Z","runs":[{"text":"Bob, your vote in post 3 was not counted: I cannot tell who \"Xyzzy\" means. Who do you mean? Please vote again, with the full name.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 73cc3043ba)","marks":[],"link":""}],"own":true,"number":4,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(5,'thread:game:thread','line 5',1799064180.0,'{"id":"line 5","author":{"id":"cid","name":"Cid"},"time":"2027-01-04T12:03:00Z","runs":[{"text":"V/LA until 6 Jan","marks":[],"link":""}],"own":false,"number":5,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(6,'thread:game:thread','line 6',1799064180.0,'{"id":"line 6","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:03:00Z","runs":[{"text":"Noted: Cid is V/LA until the end of Wed 6 Jan, and will not be prodded in that time.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 4fde1043ba)","marks":[],"link":""}],"own":true,"number":6,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(7,'thread:game:thread','line 7',1799064240.0,'{"id":"line 7","author":{"id":"dee","name":"Dee"},"time":"2027-01-04T12:04:00Z","runs":[{"text":"Votecount","marks":[],"link":""}],"own":false,"number":7,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(8,'thread:game:thread','line 8',1799064240.0,'{"id":"line 8","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:04:00Z","runs":[{"text":"Vote count, Day 1","marks":["bold"],"link":""},{"text":" (as of post 7)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Bob","marks":["bold"],"link":""},{"text":" (1): Ann (#2)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Not voting (7): Bob, Cid, Dee, Eve, Fay, Gus, Hal","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Bob''s vote in post 3 is not counted: I cannot tell who \"Xyzzy\" means.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"With 8 alive, it takes 5 votes to eliminate.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"V/LA: Cid (until Wed 6 Jan)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Deadline: Wed 6 Jan 2027, 12:00 UTC (48 hours left)","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 92bc7143ba)","marks":[],"link":""}],"own":true,"number":8,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(9,'local:game','line 9',1799064300.0,'{"id":"line 9","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:05:00Z","runs":[{"text":"alias Bobcat = Bob","marks":[],"link":""}],"own":false,"number":9,"link":"","subject":"","secrets":[],"bounce":false,"source":"alias Bobcat = Bob","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(10,'thread:game:thread','line 9',1799064300.0,'{"id":"line 9","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:05:00Z","runs":[{"text":"A host has ruled that \"Bobcat\" means Bob.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 5403f343ba)","marks":[],"link":""}],"own":true,"number":9,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(11,'thread:game:thread','line 10',1799064360.0,'{"id":"line 10","author":{"id":"eve","name":"Eve"},"time":"2027-01-04T12:06:00Z","runs":[{"text":"Vote: Bobcat","marks":[],"link":""}],"own":false,"number":10,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(12,'local:game','line 11',1799064420.0,'{"id":"line 11","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:07:00Z","runs":[{"text":"ignore post 2","marks":[],"link":""}],"own":false,"number":11,"link":"","subject":"","secrets":[],"bounce":false,"source":"ignore post 2","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(13,'thread:game:thread','line 11',1799064420.0,'{"id":"line 11","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:07:00Z","runs":[{"text":"A host has ruled that the vote in post 2 does not count.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref b4409343ba)","marks":[],"link":""}],"own":true,"number":11,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(14,'local:game','line 13',1799064480.0,'{"id":"line 13","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:08:00Z","runs":[{"text":"count post 2 as Bob","marks":[],"link":""}],"own":false,"number":13,"link":"","subject":"","secrets":[],"bounce":false,"source":"count post 2 as Bob","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(15,'thread:game:thread','line 12',1799064480.0,'{"id":"line 12","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:08:00Z","runs":[{"text":"A host has ruled that Ann''s post 2 counts as a vote for Bob.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 4ea91343ba)","marks":[],"link":""}],"own":true,"number":12,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(16,'local:game','line 15',1799064540.0,'{"id":"line 15","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:09:00Z","runs":[{"text":"extend 1h","marks":[],"link":""}],"own":false,"number":15,"link":"","subject":"","secrets":[],"bounce":false,"source":"extend 1h","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(17,'thread:game:thread','line 13',1799064540.0,'{"id":"line 13","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:09:00Z","runs":[{"text":"Day 1 is extended.","marks":["bold"],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Deadline: ","marks":[],"link":""},{"text":"Wed 6 Jan 2027, 13:00 UTC","marks":["bold"],"link":""},{"text":" (49 hours left)","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 28c60443ba)","marks":[],"link":""}],"own":true,"number":13,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(18,'local:game','line 17',1799064600.0,'{"id":"line 17","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:10:00Z","runs":[{"text":"pause","marks":[],"link":""}],"own":false,"number":17,"link":"","subject":"","secrets":[],"bounce":false,"source":"pause","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(19,'thread:game:thread','line 14',1799064600.0,'{"id":"line 14","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:10:00Z","runs":[{"text":"The game is paused","marks":["bold"],"link":""},{"text":" until a host resumes it. The deadline and the prod timers are stopped, and votes cast during the pause do not count.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 60a9550051)","marks":[],"link":""}],"own":true,"number":14,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(20,'thread:game:thread','line 15',1799064660.0,'{"id":"line 15","author":{"id":"fay","name":"Fay"},"time":"2027-01-04T12:11:00Z","runs":[{"text":"Vote: Ann","marks":[],"link":""}],"own":false,"number":15,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(21,'thread:game:thread','line 16',1799064660.0,'{"id":"line 16","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:11:00Z","runs":[{"text":"Fay, post 15 had no effect: the game is paused. Please post it again once the game has resumed.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 024e100051)","marks":[],"link":""}],"own":true,"number":16,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(22,'local:game','line 19',1799064720.0,'{"id":"line 19","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:12:00Z","runs":[{"text":"resume","marks":[],"link":""}],"own":false,"number":19,"link":"","subject":"","secrets":[],"bounce":false,"source":"resume","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(23,'thread:game:thread','line 17',1799064720.0,'{"id":"line 17","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:12:00Z","runs":[{"text":"The game has resumed.","marks":["bold"],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Deadline: ","marks":[],"link":""},{"text":"Wed 6 Jan 2027, 13:02 UTC","marks":["bold"],"link":""},{"text":" (49 hours left)","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 41188643ba)","marks":[],"link":""}],"own":true,"number":17,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(24,'local:game','line 21',1799064780.0,'{"id":"line 21","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:13:00Z","runs":[{"text":"say The lamp is lit.","marks":[],"link":""}],"own":false,"number":21,"link":"","subject":"","secrets":[],"bounce":false,"source":"say The lamp is lit.","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(25,'thread:game:thread','line 18',1799064780.0,'{"id":"line 18","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:13:00Z","runs":[{"text":"From the hosts:","marks":["bold"],"link":""},{"text":"\n","marks":[],"link":""},{"text":"The lamp is lit.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref c6a72243ba)","marks":[],"link":""}],"own":true,"number":18,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(26,'local:game','line 23',1799064840.0,'{"id":"line 23","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:14:00Z","runs":[{"text":"warn Gus: Be kind.","marks":[],"link":""}],"own":false,"number":23,"link":"","subject":"","secrets":[],"bounce":false,"source":"warn Gus: Be kind.","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(27,'local:game','line 26',1799064900.0,'{"id":"line 26","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:15:00Z","runs":[{"text":"prod Hal","marks":[],"link":""}],"own":false,"number":26,"link":"","subject":"","secrets":[],"bounce":false,"source":"prod Hal","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(28,'local:game','line 29',1799064960.0,'{"id":"line 29","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:16:00Z","runs":[{"text":"replace Dee with Zed","marks":[],"link":""}],"own":false,"number":29,"link":"","subject":"","secrets":[],"bounce":false,"source":"replace Dee with Zed","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(29,'thread:game:thread','line 19',1799064960.0,'{"id":"line 19","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:16:00Z","runs":[{"text":"Zed replaces Dee.","marks":["bold"],"link":""},{"text":" Votes by and for Dee carry over to Zed.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 317a07b600)","marks":[],"link":""}],"own":true,"number":19,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(30,'local:game','line 32',1799065020.0,'{"id":"line 32","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:17:00Z","runs":[{"text":"modkill Hal: absent","marks":[],"link":""}],"own":false,"number":32,"link":"","subject":"","secrets":[],"bounce":false,"source":"modkill Hal: absent","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(31,'thread:game:thread','line 20',1799065020.0,'{"id":"line 20","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:17:00Z","runs":[{"text":"The hosts have removed Hal from the game: absent","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Hal","marks":["bold"],"link":""},{"text":" was modkilled. Role: ","marks":[],"link":""},{"text":"Town Vanilla","marks":["bold"],"link":""},{"text":".","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Votes by and for Hal have been removed.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 40b5c7ec40)","marks":[],"link":""}],"own":true,"number":20,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(32,'local:game','line 34',1799065080.0,'{"id":"line 34","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:18:00Z","runs":[{"text":"flavour The lamp goes out.","marks":[],"link":""}],"own":false,"number":34,"link":"","subject":"","secrets":[],"bounce":false,"source":"flavour The lamp goes out.","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(33,'local:game','line 36',1799065140.0,'{"id":"line 36","author":{"id":"ann","name":"Ann"},"time":"2027-01-04T12:19:00Z","runs":[{"text":"investigate Gus","marks":[],"link":""}],"own":false,"number":36,"link":"","subject":"","secrets":[],"bounce":false,"source":"investigate Gus","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(34,'thread:game:thread','line 21',1799065140.0,'{"id":"line 21","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:19:00Z","runs":[{"text":"Vote count, Day 1","marks":["bold"],"link":""},{"text":" (as of post 20)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Bob","marks":["bold"],"link":""},{"text":" (2): Ann (#2), Eve (#10)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Not voting (5): Bob, Cid, Zed, Fay, Gus","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Bob''s vote in post 3 is not counted: I cannot tell who \"Xyzzy\" means.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"With 7 alive, it takes 4 votes to eliminate.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"V/LA: Cid (until Wed 6 Jan)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Deadline: Wed 6 Jan 2027, 13:02 UTC (49 hours left)","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 597351ec40)","marks":[],"link":""}],"own":true,"number":21,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(35,'thread:game:thread','line 22',1799065200.0,'{"id":"line 22","author":{"id":"fay","name":"Fay"},"time":"2027-01-04T12:20:00Z","runs":[{"text":"Vote: Bob","marks":[],"link":""}],"own":false,"number":22,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(36,'thread:game:thread','line 23',1799065260.0,'{"id":"line 23","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:21:00Z","runs":[{"text":"end phase","marks":[],"link":""}],"own":false,"number":23,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(37,'thread:game:thread','line 24',1799065260.0,'{"id":"line 24","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:21:00Z","runs":[{"text":"Vote count, Day 1","marks":["bold"],"link":""},{"text":" (as of post 23)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Bob","marks":["bold"],"link":""},{"text":" (3): Ann (#2), Eve (#10), Fay (#22) - ","marks":[],"link":""},{"text":"E-1","marks":["bold"],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Not voting (4): Bob, Cid, Zed, Gus","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"The deadline has passed, and the result is held","marks":["bold"],"link":""},{"text":", because I need to check an unclear vote first.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Bob''s vote in post 3 is not counted: I cannot tell who \"Xyzzy\" means. Bob, please post the vote that you meant, with the full name.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"No other votes count now, and only a host can overturn a vote. If it is not settled within 12 hours, I will use the count above.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 9b5b40ec40)","marks":[],"link":""}],"own":true,"number":24,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(38,'local:game','line 40',1799065320.0,'{"id":"line 40","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:22:00Z","runs":[{"text":"approve","marks":[],"link":""}],"own":false,"number":40,"link":"","subject":"","secrets":[],"bounce":false,"source":"approve","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(39,'thread:game:thread','line 25',1799065320.0,'{"id":"line 25","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-04T12:22:00Z","runs":[{"text":"The lamp goes out.","marks":["italic"],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Final vote count, Day 1","marks":["bold"],"link":""},{"text":" (as of post 23)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Bob","marks":["bold"],"link":""},{"text":" (3): Ann (#2), Eve (#10), Fay (#22)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Not voting (4): Bob, Cid, Zed, Gus","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Bob''s vote in post 3 is not counted: I cannot tell who \"Xyzzy\" means.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Day 1 is over.","marks":["bold"],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Bob had the most votes at the deadline.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Bob","marks":["bold"],"link":""},{"text":" was eliminated. Role: ","marks":[],"link":""},{"text":"Town Vanilla","marks":["bold"],"link":""},{"text":".","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Night 1 begins.","marks":["bold"],"link":""},{"text":" Please do not post until dawn. If you have a night action, send it to me in private.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Alive (6): Ann, Cid, Zed, Eve, Fay, Gus","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Dead (2): Hal (Town Vanilla, modkilled during Day 1), Bob (Town Vanilla, Day 1)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Deadline: ","marks":[],"link":""},{"text":"Tue 5 Jan 2027, 12:22 UTC","marks":["bold"],"link":""},{"text":" (24 hours left)","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 9ee4d9e303)","marks":[],"link":""}],"own":true,"number":25,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(40,'local:game','line 42',1799065380.0,'{"id":"line 42","author":{"id":"ann","name":"Ann"},"time":"2027-01-04T12:23:00Z","runs":[{"text":"investigate Gus","marks":[],"link":""}],"own":false,"number":42,"link":"","subject":"","secrets":[],"bounce":false,"source":"investigate Gus","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(41,'local:game','line 44',1799065440.0,'{"id":"line 44","author":{"id":"cid","name":"Cid"},"time":"2027-01-04T12:24:00Z","runs":[{"text":"protect Eve","marks":[],"link":""}],"own":false,"number":44,"link":"","subject":"","secrets":[],"bounce":false,"source":"protect Eve","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(42,'local:game','line 46',1799065500.0,'{"id":"line 46","author":{"id":"cid","name":"Cid"},"time":"2027-01-04T12:25:00Z","runs":[{"text":"no action","marks":[],"link":""}],"own":false,"number":46,"link":"","subject":"","secrets":[],"bounce":false,"source":"no action","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(43,'local:game','line 48',1799065560.0,'{"id":"line 48","author":{"id":"cid","name":"Cid"},"time":"2027-01-04T12:26:00Z","runs":[{"text":"protect Ann","marks":[],"link":""}],"own":false,"number":48,"link":"","subject":"","secrets":[],"bounce":false,"source":"protect Ann","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(44,'local:game','line 50',1799065620.0,'{"id":"line 50","author":{"id":"gus","name":"Gus"},"time":"2027-01-04T12:27:00Z","runs":[{"text":"kill Ann","marks":[],"link":""}],"own":false,"number":50,"link":"","subject":"","secrets":[],"bounce":false,"source":"kill Ann","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(45,'local:game','line 53',1799065680.0,'{"id":"line 53","author":{"id":"gus","name":"Gus"},"time":"2027-01-04T12:28:00Z","runs":[{"text":"chat: Ann knows too much.","marks":[],"link":""}],"own":false,"number":53,"link":"","subject":"","secrets":[],"bounce":false,"source":"chat: Ann knows too much.","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(46,'local:game','line 56',1799065740.0,'{"id":"line 56","author":{"id":"eve","name":"Eve"},"time":"2027-01-04T12:29:00Z","runs":[{"text":"status","marks":[],"link":""}],"own":false,"number":56,"link":"","subject":"","secrets":[],"bounce":false,"source":"status","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(47,'local:game','line 58',1799065800.0,'{"id":"line 58","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:30:00Z","runs":[{"text":"suspend Fay: block","marks":[],"link":""}],"own":false,"number":58,"link":"","subject":"","secrets":[],"bounce":false,"source":"suspend Fay: block","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(48,'local:game','line 61',1799065860.0,'{"id":"line 61","author":{"id":"hana","name":"Hana"},"time":"2027-01-04T12:31:00Z","runs":[{"text":"undo","marks":[],"link":""}],"own":false,"number":61,"link":"","subject":"","secrets":[],"bounce":false,"source":"undo","answers":"","between":null}','game','local:game',1);
INSERT INTO "messages" VALUES(49,'thread:game:thread','line 26',1799155860.0,'{"id":"line 26","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-05T13:31:00Z","runs":[{"text":"Night 1 is over.","marks":["bold"],"link":""},{"text":" Nobody died.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Day 2 begins.","marks":["bold"],"link":""},{"text":" With 6 alive, it takes 4 votes to eliminate.","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"Alive (6): Ann, Cid, Zed, Eve, Fay, Gus","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Dead (2): Hal (Town Vanilla, modkilled during Day 1), Bob (Town Vanilla, Day 1)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Deadline: ","marks":[],"link":""},{"text":"Thu 7 Jan 2027, 13:31 UTC","marks":["bold"],"link":""},{"text":" (48 hours left)","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref 451a693962)","marks":[],"link":""}],"own":true,"number":26,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(50,'thread:game:thread','line 27',1799155920.0,'{"id":"line 27","author":{"id":"ann","name":"Ann"},"time":"2027-01-05T13:32:00Z","runs":[{"text":"Vote: Gus","marks":[],"link":""}],"own":false,"number":27,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(51,'thread:game:thread','line 28',1799155980.0,'{"id":"line 28","author":{"id":"cid","name":"Cid"},"time":"2027-01-05T13:33:00Z","runs":[{"text":"Vote: Gus","marks":[],"link":""}],"own":false,"number":28,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(52,'thread:game:thread','line 29',1799156040.0,'{"id":"line 29","author":{"id":"hana","name":"Hana"},"time":"2027-01-05T13:34:00Z","runs":[{"text":"tally","marks":[],"link":""}],"own":false,"number":29,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
INSERT INTO "messages" VALUES(53,'thread:game:thread','line 30',1799156040.0,'{"id":"line 30","author":{"id":"mafiad","name":"mafiad"},"time":"2027-01-05T13:34:00Z","runs":[{"text":"Vote count, Day 2","marks":["bold"],"link":""},{"text":" (as of post 29)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Gus","marks":["bold"],"link":""},{"text":" (2): Ann (#27), Cid (#28)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Not voting (4): Zed, Eve, Fay, Gus","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"With 6 alive, it takes 4 votes to eliminate.","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"V/LA: Cid (until Wed 6 Jan)","marks":[],"link":""},{"text":"\n","marks":[],"link":""},{"text":"Deadline: Thu 7 Jan 2027, 13:31 UTC (48 hours left)","marks":[],"link":""},{"text":"\n\n","marks":[],"link":""},{"text":"(ref c293413962)","marks":[],"link":""}],"own":true,"number":30,"link":"","subject":"","secrets":[],"bounce":false,"source":"","answers":"","between":null}','game','',1);
CREATE TABLE notes (game TEXT, key TEXT, value TEXT, PRIMARY KEY (game, key));
INSERT INTO "notes" VALUES('game','heads','null');
INSERT INTO "notes" VALUES('game','uses queries bob','[1799064120.0, 1799064300.0]');
INSERT INTO "notes" VALUES('game','uses queries cid','[1799064180.0, 1799064360.0]');
INSERT INTO "notes" VALUES('game','uses queries fay','[1799064660.0, 1799064840.0]');
INSERT INTO "notes" VALUES('game','confirm zed','null');
INSERT INTO "notes" VALUES('game','flavour written','1799065080.0');
INSERT INTO "notes" VALUES('game','uses private ann','[1799065380.0, 1799065560.0]');
INSERT INTO "notes" VALUES('game','confirm ann','null');
INSERT INTO "notes" VALUES('game','uses private cid','[1799065560.0, 1799065980.0]');
INSERT INTO "notes" VALUES('game','confirm cid','null');
INSERT INTO "notes" VALUES('game','confirm gus','null');
INSERT INTO "notes" VALUES('game','uses private gus','[1799065680.0, 1799065980.0]');
INSERT INTO "notes" VALUES('game','uses private eve','[1799065740.0, 1799065920.0]');
INSERT INTO "notes" VALUES('game','swept','1799155860.0');
INSERT INTO "notes" VALUES('game','subject tag','"[Half Played]"');
INSERT INTO "notes" VALUES('game','read before lock','null');
INSERT INTO "notes" VALUES('game','shown up to','136');
INSERT INTO "notes" VALUES('game','rulings','[{"by": "hana", "words": "resume", "events": [57, 58], "letters": [23, 24], "waiting": [], "secret": false, "people": [], "setting": false}, {"by": "hana", "words": "say The lamp is lit.", "events": [61, 62], "letters": [25, 26], "waiting": [], "secret": false, "people": [], "setting": false}, {"by": "hana", "words": "warn Gus: Be kind.", "events": [65, 66], "letters": [27, 28], "waiting": [], "secret": true, "people": [], "setting": false}, {"by": "hana", "words": "prod Hal", "events": [68, 69], "letters": [29, 30], "waiting": [], "secret": false, "people": [], "setting": false}, {"by": "hana", "words": "replace Dee with Zed", "events": [71, 75], "letters": [31, 33], "waiting": [], "secret": false, "people": [["game", "local:game", "ann", "ann", "Ann", ""], ["game", "local:game", "bob", "bob", "Bob", ""], ["game", "local:game", "cid", "cid", "Cid", ""], ["game", "local:game", "dee", "dee", "Dee", ""], ["game", "local:game", "eve", "eve", "Eve", ""], ["game", "local:game", "fay", "fay", "Fay", ""], ["game", "local:game", "gus", "gus", "Gus", ""], ["game", "local:game", "hal", "hal", "Hal", ""], ["game", "local:game", "hana", "hana", "Hana", ""]], "setting": false}, {"by": "hana", "words": "modkill Hal: absent", "events": [78, 81], "letters": [34, 35], "waiting": [], "secret": false, "people": [], "setting": false}, {"by": "hana", "words": "flavour The lamp goes out.", "events": [84, 85], "letters": [36, 36], "waiting": [], "secret": true, "people": [], "setting": true}, {"by": "hana", "words": "end phase", "events": [94, 95], "letters": [39, 39], "waiting": [], "secret": false, "people": [], "setting": false}, {"by": "hana", "words": "approve", "events": [99, 103], "letters": [42, 43], "waiting": [], "secret": false, "people": [], "setting": false}, {"by": "hana", "words": "tally", "events": [136, 137], "letters": [60, 61], "waiting": [], "secret": false, "people": [], "setting": false}]');
INSERT INTO "notes" VALUES('game','landmarks','[{"role": "opening", "number": 0, "at_night": false, "slots": [], "reference": "4b5bc943ba", "thread": "thread", "post": "line 1", "post_number": 1, "link": ""}, {"role": "start", "number": 1, "at_night": false, "slots": [], "reference": "4b5bc943ba", "thread": "thread", "post": "line 1", "post_number": 1, "link": ""}, {"role": "flip", "number": 1, "at_night": false, "slots": [7], "reference": "40b5c7ec40", "thread": "thread", "post": "line 20", "post_number": 20, "link": ""}, {"role": "count", "number": 1, "at_night": false, "slots": [], "reference": "9ee4d9e303", "thread": "thread", "post": "line 25", "post_number": 25, "link": ""}, {"role": "flip", "number": 1, "at_night": false, "slots": [1], "reference": "9ee4d9e303", "thread": "thread", "post": "line 25", "post_number": 25, "link": ""}, {"role": "opening", "number": 0, "at_night": false, "slots": [], "reference": "9ee4d9e303", "thread": "thread", "post": "line 25", "post_number": 25, "link": ""}, {"role": "opening", "number": 0, "at_night": false, "slots": [], "reference": "451a693962", "thread": "thread", "post": "line 26", "post_number": 26, "link": ""}, {"role": "start", "number": 2, "at_night": false, "slots": [], "reference": "451a693962", "thread": "thread", "post": "line 26", "post_number": 26, "link": ""}, {"role": "count", "number": 2, "at_night": false, "slots": [], "reference": "c293413962", "thread": "thread", "post": "line 30", "post_number": 30, "link": ""}]');
CREATE TABLE outages (source TEXT, since REAL, until REAL);
CREATE TABLE outbox (
  seq INTEGER PRIMARY KEY, game TEXT, kind TEXT, recipient TEXT, account TEXT, reference TEXT,
  subject TEXT, text TEXT, lock INTEGER, opens INTEGER, answers TEXT, topic TEXT, thread TEXT,
  queued REAL, progress TEXT DEFAULT 'waiting', tried REAL, deadline REAL, error TEXT, spoiler INTEGER);
INSERT INTO "outbox" VALUES(1,'game','role','ann','','577f77fed7','[Half Played] Your role','Ann, your role in Half Played is **[color=#23913f]Town Cop[/color]**.


Goal: you win with the town, when every hostile player is dead and a town player is alive.


Each night you may send "investigate NAME". You learn whether they are town.


Act by replying to this message, with a player''s name in place of NAME. You can send night actions once the day has ended. I answer each one; the last one counts, and "no action" withdraws it.
You can reply with "role", "status" or "help" at any time. Do not show or forward this message to anyone.',NULL,0,'','','',1799064000.0,'sent',1799064000.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(2,'game','role','bob','','3ee1e2c51f','[Half Played] Your role','Bob, your role in Half Played is **[color=#23913f]Town Vanilla[/color]**.


Goal: you win with the town, when every hostile player is dead and a town player is alive.


Your role has no night action. Your voice and your vote are your weapons.



You can reply with "role", "status" or "help" at any time. Do not show or forward this message to anyone.',NULL,0,'','','',1799064000.0,'sent',1799064000.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(3,'game','role','cid','','9ccacc6ef2','[Half Played] Your role','Cid, your role in Half Played is **[color=#23913f]Town Doctor[/color]**.


Goal: you win with the town, when every hostile player is dead and a town player is alive.


Each night you may send "protect NAME". They survive one kill that night.


Act by replying to this message, with a player''s name in place of NAME. You can send night actions once the day has ended. I answer each one; the last one counts, and "no action" withdraws it.
You can reply with "role", "status" or "help" at any time. Do not show or forward this message to anyone.',NULL,0,'','','',1799064000.0,'sent',1799064000.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(4,'game','role','dee','','d96c170429','[Half Played] Your role','Dee, your role in Half Played is **[color=#23913f]Town Vanilla[/color]**.


Goal: you win with the town, when every hostile player is dead and a town player is alive.


Your role has no night action. Your voice and your vote are your weapons.



You can reply with "role", "status" or "help" at any time. Do not show or forward this message to anyone.',NULL,0,'','','',1799064000.0,'sent',1799064000.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(5,'game','role','eve','','90f090dee9','[Half Played] Your role','Eve, your role in Half Played is **[color=#23913f]Town Vanilla[/color]**.


Goal: you win with the town, when every hostile player is dead and a town player is alive.


Your role has no night action. Your voice and your vote are your weapons.



You can reply with "role", "status" or "help" at any time. Do not show or forward this message to anyone.',NULL,0,'','','',1799064000.0,'sent',1799064000.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(6,'game','role','fay','','b9148819a7','[Half Played] Your role','Fay, your role in Half Played is **[color=#e5403a]Mafia Roleblocker[/color]**.


Goal: you win with the mafia, when they make up at least half of the living players and no rival is left.
Your teammate is **Gus** (Mafia Goon).

Each night you may send "block NAME". Their actions that night do not happen.
You can use only one ability a night, and carrying out the team kill counts as one.
Team kill: each night your team may kill one player. Send "kill NAME" to carry it out yourself, or "TEAMMATE kills NAME" to have a teammate do it. The whole team is told, and the last order from any of you counts. "No kill" withdraws the order.
You are in the mafia chat, with Gus. To write in it at night, begin a message to me with "chat:".

Act by replying to this message, with a player''s name in place of NAME. You can send night actions once the day has ended. I answer each one; the last one counts, and "no action" withdraws it.
You can reply with "role", "status" or "help" at any time. Do not show or forward this message to anyone.',NULL,0,'','','',1799064000.0,'sent',1799064000.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(7,'game','role','gus','','934ab1774a','[Half Played] Your role','Gus, your role in Half Played is **[color=#e5403a]Mafia Goon[/color]**.


Goal: you win with the mafia, when they make up at least half of the living players and no rival is left.
Your teammate is **Fay** (Mafia Roleblocker).

Team kill: each night your team may kill one player. Send "kill NAME" to carry it out yourself, or "TEAMMATE kills NAME" to have a teammate do it. The whole team is told, and the last order from any of you counts. "No kill" withdraws the order.
You are in the mafia chat, with Fay. To write in it at night, begin a message to me with "chat:".

Act by replying to this message, with a player''s name in place of NAME. You can send night actions once the day has ended. I answer each one; the last one counts, and "no action" withdraws it.
You can reply with "role", "status" or "help" at any time. Do not show or forward this message to anyone.',NULL,0,'','','',1799064000.0,'sent',1799064000.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(8,'game','role','hal','','983927fbdc','[Half Played] Your role','Hal, your role in Half Played is **[color=#23913f]Town Vanilla[/color]**.


Goal: you win with the town, when every hostile player is dead and a town player is alive.


Your role has no night action. Your voice and your vote are your weapons.



You can reply with "role", "status" or "help" at any time. Do not show or forward this message to anyone.',NULL,0,'','','',1799064000.0,'sent',1799064000.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(9,'game','phase','','','4b5bc943ba','Half Played: Day 1','[size=150]**Welcome to Half Played**[/size], hosted by Hana. I am mafiad, the bot that moderates this game. Every player has been sent their role.

**Setup**
A closed setup for 8 players. The town wins when every hostile player is dead and a town player is alive; your role message gives your own goal.
The hosts assigned some or all of the roles.
When a player is eliminated, I reveal their role. When a player is killed at night, I reveal their role.



[details=Rules and how to vote]


**Days** last up to 48 hours.
To vote, use \"Vote\: NAME\" in bold or on a line of its own\, or the vote tag if the site has one. You may vote for "no elimination". "Unvote" takes your vote back, and "Votecount" asks me for a vote count. Votes in quotes, spoilers, code or edits do not count. If the result depends on a vote that I am unsure of, I hold the result and ask the voter.
The day ends as soon as more than half of the living players vote for the same choice. At the deadline, the most votes decide.
In a tie, nobody is eliminated.

**Nights** last 24 hours.
Send actions to me by private message once the day has ended. I answer each one, and the last one you send counts.
Actions follow natural resolution: each is resolved after anything that could stop or redirect it. If they form a loop, the order is commute, swap, block, jail, trap, rolestop, redirect, and then whichever was sent first. Protection comes before kills, and a player who dies in the night still acts.

**Activity**
After 24 hours of play without a post, I prod you in private. If you do not post within 24 hours of a prod, or go inactive again after 3 prods, I tell the hosts.
If you will be away, post "V/LA until" and the date. To ask the hosts something, put "@mod" before your question.

If the dead have a chat in this game, they can write in it by sending me "chat:" followed by their message.

All random choices come from one secret seed, which I will reveal at the end. Its SHA-256 is 5517305996955e932bd34ade377dfb9594778118b93eca5dcf7330de0827a793
[/details]

[size=130]**Day 1 begins.**[/size] With 8 alive, it takes 5 votes to eliminate.

Alive (8): Ann\, Bob\, Cid\, Dee\, Eve\, Fay\, Gus\, Hal
[time]Deadline: ****[/time]',0,0,'','','',1799064000.0,'sent',1799064000.0,1799236800.0,NULL,0);
INSERT INTO "outbox" VALUES(10,'game','notice','','','73cc3043ba','Half Played: Day 1','Bob, your vote in post 3 was not counted: I cannot tell who "Xyzzy" means. Who do you mean? Please vote again, with the full name.',NULL,0,'','query 1 1','',1799064120.0,'sent',1799064120.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(11,'game','notice','','','4fde1043ba','Half Played: Day 1','Noted: Cid is V/LA until the end of Wed 6 Jan, and will not be prodded in that time.',NULL,0,'','query 1 2','',1799064180.0,'sent',1799064180.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(12,'game','notice','','','92bc7143ba','Half Played: Day 1','[size=130]**Vote count, Day 1**[/size] (as of post 7)
**Bob** (1): Ann (#2)
Not voting (7): Bob\, Cid\, Dee\, Eve\, Fay\, Gus\, Hal
Bob''s vote in post 3 is not counted: I cannot tell who "Xyzzy" means.

With 8 alive, it takes 5 votes to eliminate.
V/LA: Cid (until Wed 6 Jan)
[time=2027-01-06T12:00:00]Deadline: Wed 6 Jan 2027\, 12\:00 UTC[/time]',NULL,0,'','','',1799064240.0,'sent',1799064240.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(13,'game','notice','','','5403f343ba','Half Played: Day 1','A host has ruled that "Bobcat" means Bob.',NULL,0,'','','',1799064300.0,'sent',1799064300.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(14,'game','hosts','hana','local:game','ccf123434b','[Half Played] For the hosts','Done: "alias Bobcat \= Bob".',NULL,0,'line 9','','',1799064300.0,'sent',1799064300.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(15,'game','notice','','','b4409343ba','Half Played: Day 1','A host has ruled that the vote in post 2 does not count.',NULL,0,'','','',1799064420.0,'sent',1799064420.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(16,'game','hosts','hana','local:game','de206f4012','[Half Played] For the hosts','Done: "ignore post 2".',NULL,0,'line 11','','',1799064420.0,'sent',1799064420.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(17,'game','notice','','','4ea91343ba','Half Played: Day 1','A host has ruled that Ann''s post 2 counts as a vote for Bob.',NULL,0,'','','',1799064480.0,'sent',1799064480.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(18,'game','hosts','hana','local:game','219b9a9456','[Half Played] For the hosts','Done: "count post 2 as Bob".',NULL,0,'line 13','','',1799064480.0,'sent',1799064480.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(19,'game','news','','','28c60443ba','Half Played: Day 1','**Day 1 is extended.**
[time=2027-01-06T13:00:00]Deadline: **Wed 6 Jan 2027\, 13\:00 UTC**[/time]',NULL,0,'','','',1799064540.0,'sent',1799064540.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(20,'game','hosts','hana','local:game','682b2fd0eb','[Half Played] For the hosts','Done: "extend 1h".
Day 1 ends on Wed 6 Jan 2027\, 13\:00 UTC.',NULL,0,'line 15','','',1799064540.0,'sent',1799064540.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(21,'game','news','','','60a9550051','Half Played: Day 1','**The game is paused** until a host resumes it. The deadline and the prod timers are stopped, and votes cast during the pause do not count.',NULL,0,'','','',1799064600.0,'sent',1799064600.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(22,'game','hosts','hana','local:game','ed45d28bb4','[Half Played] For the hosts','Done: "pause".',NULL,0,'line 17','','',1799064600.0,'sent',1799064600.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(23,'game','notice','','','024e100051','Half Played: Day 1','Fay, post 15 had no effect: the game is paused. Please post it again once the game has resumed.',NULL,0,'','query 1 5','',1799064660.0,'sent',1799064660.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(24,'game','news','','','41188643ba','Half Played: Day 1','**The game has resumed.**
[time=2027-01-06T13:02:00]Deadline: **Wed 6 Jan 2027\, 13\:02 UTC**[/time]',NULL,0,'','','',1799064720.0,'sent',1799064720.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(25,'game','hosts','hana','local:game','36bd0b705f','[Half Played] For the hosts','Done: "resume".
Day 1 ends on Wed 6 Jan 2027\, 13\:02 UTC.',NULL,0,'line 19','','',1799064720.0,'sent',1799064720.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(26,'game','news','','','c6a72243ba','Half Played: Day 1','**From the hosts:**
The lamp is lit.',NULL,0,'','','',1799064780.0,'sent',1799064780.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(27,'game','hosts','hana','local:game','db6c5e1a70','[Half Played] For the hosts','Done: "say The lamp is lit\.".',NULL,0,'line 21','','',1799064780.0,'sent',1799064780.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(28,'game','private','gus','','ed4e08fd70','[Half Played] From the moderator','**A warning from the hosts:**
Be kind.',NULL,0,'','told','',1799064840.0,'sent',1799064840.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(29,'game','hosts','hana','local:game','7f22b40cd7','[Half Played] For the hosts','Done: "warn Gus\: Be kind\.".',NULL,0,'line 23','','',1799064840.0,'sent',1799064840.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(30,'game','private','hal','','931bfc8a93','[Half Played] From the moderator','**This is a prod** (1 of 3). A host asks you to post in Half Played.
Please post in the game''s thread within 24 hours of play (nights and pauses do not count), or I will tell the hosts, who may replace you.
If you are away, write "V/LA until" and the date, here or in the thread.',NULL,0,'','','',1799064900.0,'sent',1799064900.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(31,'game','hosts','hana','local:game','1685b0cb30','[Half Played] For the hosts','Done: "prod Hal".',NULL,0,'line 26','','',1799064900.0,'sent',1799064900.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(32,'game','news','','','317a07b600','Half Played: Day 1','**Zed replaces Dee.** Votes by and for Dee carry over to Zed.',NULL,0,'','','',1799064960.0,'sent',1799064960.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(33,'game','role','zed','','24c220d1e8','[Half Played] Your role','Zed, your role in Half Played is **[color=#23913f]Town Vanilla[/color]**.


Goal: you win with the town, when every hostile player is dead and a town player is alive.


Your role has no night action. Your voice and your vote are your weapons.



You can reply with "role", "status" or "help" at any time. Do not show or forward this message to anyone.

You are alive. Day 1 ends on Wed 6 Jan 2027\, 13\:02 UTC.

You are replacing Dee, and you take over their role, results, votes and chats.',NULL,0,'','','',1799064960.0,'sent',1799064960.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(34,'game','hosts','hana','local:game','57ace0908c','[Half Played] For the hosts','Done: "replace Dee with Zed". Zed has taken over the slot, and I am sending them the role.',NULL,0,'line 29','','',1799064960.0,'sent',1799064960.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(35,'game','news','','','40b5c7ec40','Half Played: Day 1','The hosts have removed Hal from the game: absent

[size=130]**Hal** was modkilled. Role: **[color=#23913f]Town Vanilla[/color]**.[/size]

Votes by and for Hal have been removed.',NULL,0,'','','',1799065020.0,'sent',1799065020.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(36,'game','hosts','hana','local:game','efad6ba54e','[Half Played] For the hosts','Done: "modkill Hal\: absent".',NULL,0,'line 32','','',1799065020.0,'sent',1799065020.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(37,'game','hosts','hana','local:game','f041cd63e3','[Half Played] For the hosts','Done: "flavour The lamp goes out\.". Everyone will read it, at the top of my next post that ends or opens a phase. Until then, "undo" takes it back.',NULL,0,'line 34','','',1799065080.0,'sent',1799065080.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(38,'game','private','ann','local:game','1b5f823e09','[Half Played] From the moderator','**That action was not accepted:** it was not sent at night. Please send it again once the day has ended.
To act, send "investigate NAME", with a player''s name in place of any NAME.',NULL,0,'line 36','','',1799065140.0,'sent',1799065140.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(39,'game','notice','','','597351ec40','Half Played: Day 1','[size=130]**Vote count, Day 1**[/size] (as of post 20)
**Bob** (2): Ann (#2), Eve (#10)
Not voting (5): Bob\, Cid\, Zed\, Fay\, Gus
Bob''s vote in post 3 is not counted: I cannot tell who "Xyzzy" means.

With 7 alive, it takes 4 votes to eliminate.
V/LA: Cid (until Wed 6 Jan)
[time=2027-01-06T13:02:00]Deadline: Wed 6 Jan 2027\, 13\:02 UTC[/time]',NULL,0,'','','',1799065140.0,'sent',1799065140.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(40,'game','hosts','hana','','1db131bce3','[Half Played] For the hosts','Done: "end phase".',NULL,0,'','','',1799065260.0,'sent',1799065260.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(41,'game','notice','','','9b5b40ec40','Half Played: Day 1','[size=130]**Vote count, Day 1**[/size] (as of post 23)
**Bob** (3): Ann (#2), Eve (#10), Fay (#22) - [color=#c96a00]**E-1**[/color]
Not voting (4): Bob\, Cid\, Zed\, Gus

**The deadline has passed, and the result is held**, because I need to check an unclear vote first.
Bob''s vote in post 3 is not counted: I cannot tell who "Xyzzy" means. Bob, please post the vote that you meant, with the full name.
No other votes count now, and only a host can overturn a vote. If it is not settled within 12 hours, I will use the count above.',NULL,0,'','','',1799065260.0,'sent',1799065260.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(42,'game','hosts','hana','','efe678c744','[Half Played] For the hosts','**The end of Day 1 is held.**
Bob''s vote in post 3 is not counted: I cannot tell who "Xyzzy" means.
I have asked the voters. You can settle it with "count post NUMBER as NAME" (or "as unvote"), "ignore post NUMBER" or "alias WORDS = NAME", or accept the current count with "approve". Otherwise I will use that count after 12 hours.',NULL,0,'','hold 1 main (2,)','',1799065260.0,'sent',1799065260.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(43,'game','phase','','','9ee4d9e303','Half Played: Night 1','[i]The lamp goes out.[/i]

[size=130]**Final vote count, Day 1**[/size] (as of post 23)
**Bob** (3): Ann (#2), Eve (#10), Fay (#22)
Not voting (4): Bob\, Cid\, Zed\, Gus
Bob''s vote in post 3 is not counted: I cannot tell who "Xyzzy" means.

**Day 1 is over.**
Bob had the most votes at the deadline.

[size=130]**Bob** was eliminated. Role: **[color=#23913f]Town Vanilla[/color]**.[/size]

[size=130]**Night 1 begins.**[/size] Please do not post until dawn. If you have a night action, send it to me in private.

Alive (6): Ann\, Cid\, Zed\, Eve\, Fay\, Gus
Dead (2): Hal ([color=#23913f]Town Vanilla[/color], modkilled during Day 1), Bob ([color=#23913f]Town Vanilla[/color], Day 1)
[time]Deadline: ****[/time]',1,0,'','','',1799065320.0,'sent',1799065320.0,1799151720.0,NULL,0);
INSERT INTO "outbox" VALUES(44,'game','hosts','hana','local:game','19344fe9f8','[Half Played] For the hosts','Done: "approve".',NULL,0,'line 40','','',1799065320.0,'sent',1799065320.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(45,'game','private','ann','local:game','f56e77c9f0','[Half Played] From the moderator','Got it. You will investigate **Gus** tonight.
You can change this until Tue 5 Jan 2027\, 12\:22 UTC.',NULL,0,'line 42','','',1799065380.0,'sent',1799065380.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(46,'game','private','cid','local:game','4fdfbcc0ee','[Half Played] From the moderator','Got it. You will protect **Eve** tonight.
You can change this until Tue 5 Jan 2027\, 12\:22 UTC.',NULL,0,'line 44','','',1799065440.0,'sent',1799065440.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(47,'game','private','cid','local:game','d2113f844e','[Half Played] From the moderator','Withdrawn.
You will not protect **Eve** tonight.',NULL,0,'line 46','','',1799065500.0,'sent',1799065500.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(48,'game','private','cid','local:game','e01df400d9','[Half Played] From the moderator','Got it. You will protect **Ann** tonight.
You can change this until Tue 5 Jan 2027\, 12\:22 UTC.',NULL,0,'line 48','','',1799065560.0,'sent',1799065560.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(49,'game','private','fay','','42e3f91b1a','[Half Played] From the moderator','From Gus. Your team''s order: Gus will kill **Ann** tonight.',NULL,0,'','','',1799065620.0,'sent',1799065620.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(50,'game','private','gus','local:game','629bcac665','[Half Played] From the moderator','Got it. Your team''s order: Gus will kill **Ann** tonight.
You can change this until Tue 5 Jan 2027\, 12\:22 UTC.',NULL,0,'line 50','','',1799065620.0,'sent',1799065620.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(51,'game','private','fay','','dd1da27909','[Half Played] From the moderator','**Gus**, in the mafia chat:
"Ann knows too much\."

To answer, begin your reply with "chat mafia:".',NULL,0,'','chat','',1799065680.0,'sent',1799065680.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(52,'game','private','gus','local:game','bd14490720','[Half Played] From the moderator','Sent to the mafia chat: Fay.',NULL,0,'line 53','','',1799065680.0,'sent',1799065680.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(53,'game','private','eve','local:game','551eba7be5','[Half Played] From the moderator','You are alive. Night 1 ends on Tue 5 Jan 2027\, 12\:22 UTC.
You have no action submitted for tonight.',NULL,0,'line 56','','',1799065740.0,'sent',1799065740.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(54,'game','private','fay','','1f6cbd1920','[Half Played] From the moderator','**The hosts have suspended your ability to block**, until they say otherwise.',NULL,0,'','','',1799065800.0,'sent',1799065800.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(55,'game','hosts','hana','local:game','8f1b969603','[Half Played] For the hosts','Done: "suspend Fay\: block".',NULL,0,'line 58','','',1799065800.0,'sent',1799065800.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(56,'game','private','fay','','cae9d2dc70','[Half Played] From the moderator','**A host has taken back their last ruling on your action.**

You are alive. Night 1 ends on Tue 5 Jan 2027\, 12\:22 UTC.
Your team''s order: Gus will kill **Ann** tonight.',NULL,0,'','','',1799065860.0,'sent',1799065860.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(57,'game','hosts','hana','local:game','3ef16519dd','[Half Played] For the hosts','Done: "suspend Fay\: block" is undone.',NULL,0,'line 61','','',1799065860.0,'sent',1799065860.0,NULL,NULL,1);
INSERT INTO "outbox" VALUES(58,'game','private','fay','','1c65da321f','[Half Played] From the moderator','**Reminder: Night 1 ends on Tue 5 Jan 2027\, 12\:22 UTC.**
I have no order from you to block. Please send one, or send "no action" if you do not want to act.',NULL,0,'','','',1799141460.0,'sent',1799141460.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(59,'game','phase','','','451a693962','Half Played: Day 2','**Night 1 is over.** Nobody died.

[size=130]**Day 2 begins.**[/size] With 6 alive, it takes 4 votes to eliminate.

Alive (6): Ann\, Cid\, Zed\, Eve\, Fay\, Gus
Dead (2): Hal ([color=#23913f]Town Vanilla[/color], modkilled during Day 1), Bob ([color=#23913f]Town Vanilla[/color], Day 1)
[time]Deadline: ****[/time]',0,0,'','','',1799155860.0,'sent',1799155860.0,1799328660.0,NULL,0);
INSERT INTO "outbox" VALUES(60,'game','private','ann','','10b70c7646','[Half Played] From the moderator','Your result for Night 1: Gus is **not town**.',NULL,0,'','','',1799155860.0,'sent',1799155860.0,NULL,NULL,0);
INSERT INTO "outbox" VALUES(61,'game','notice','','','c293413962','Half Played: Day 2','[size=130]**Vote count, Day 2**[/size] (as of post 29)
**Gus** (2): Ann (#27), Cid (#28)
Not voting (4): Zed\, Eve\, Fay\, Gus

With 6 alive, it takes 4 votes to eliminate.
V/LA: Cid (until Wed 6 Jan)
[time=2027-01-07T13:31:00]Deadline: Thu 7 Jan 2027\, 13\:31 UTC[/time]',NULL,0,'','','',1799156040.0,'tried',1799156040.0,NULL,'timed out',0);
CREATE TABLE people (
  game TEXT, account TEXT, member TEXT, id TEXT, name TEXT, secret TEXT,
  PRIMARY KEY (game, account, member));
INSERT INTO "people" VALUES('game','local:game','hana','hana','Hana','');
INSERT INTO "people" VALUES('game','local:game','ann','ann','Ann','');
INSERT INTO "people" VALUES('game','local:game','bob','bob','Bob','');
INSERT INTO "people" VALUES('game','local:game','cid','cid','Cid','');
INSERT INTO "people" VALUES('game','local:game','eve','eve','Eve','');
INSERT INTO "people" VALUES('game','local:game','fay','fay','Fay','');
INSERT INTO "people" VALUES('game','local:game','gus','gus','Gus','');
INSERT INTO "people" VALUES('game','local:game','hal','hal','Hal','');
INSERT INTO "people" VALUES('game','local:game','zed','zed','Zed','');
CREATE TABLE sources (source TEXT PRIMARY KEY, cursor TEXT DEFAULT '', as_of REAL, error TEXT);
INSERT INTO "sources" VALUES('local:game','16748 65',1799156040.0,NULL);
INSERT INTO "sources" VALUES('thread:game:thread','8607 30',1799156040.0,NULL);
CREATE TABLE told (game TEXT, topic TEXT, version TEXT, PRIMARY KEY (game, topic));
INSERT INTO "told" VALUES('game','hold 1 main (2,)','');
CREATE TABLE unknown_posts (
  game TEXT, reference TEXT, time REAL, body TEXT, settled INTEGER, PRIMARY KEY (game, reference));
CREATE TABLE unreadable_notes (game TEXT, key TEXT, value TEXT);
CREATE INDEX journal_of_game ON journal (game);
CREATE INDEX messages_by_time ON messages (source, time);
CREATE INDEX outages_of_source ON outages (source);
CREATE INDEX people_by_id ON people (account, id);
CREATE INDEX outbox_of_recipient ON outbox (game, recipient);
CREATE INDEX outbox_topics ON outbox (game, topic);
CREATE INDEX unsent ON outbox (game) WHERE progress NOT IN ('sent', 'dropped');
CREATE INDEX outbox_by_reference ON outbox (reference);
CREATE INDEX unknown_by_reference ON unknown_posts (reference);
CREATE INDEX unhandled ON messages (game, time, account != '') WHERE NOT handled;
COMMIT;
