BEGIN TRANSACTION;
CREATE TABLE card_tallies (
	card_id TEXT NOT NULL, 
	answers INTEGER NOT NULL, 
	passes INTEGER NOT NULL, 
	PRIMARY KEY (card_id)
)
 WITHOUT ROWID

;
INSERT INTO "card_tallies" VALUES('bce-gradient',1,1);
INSERT INTO "card_tallies" VALUES('c0',3,3);
INSERT INTO "card_tallies" VALUES('c1',1,1);
INSERT INTO "card_tallies" VALUES('c2',1,1);
INSERT INTO "card_tallies" VALUES('c5',1,1);
INSERT INTO "card_tallies" VALUES('c6',1,1);
INSERT INTO "card_tallies" VALUES('svm-margin',1,0);
INSERT INTO "card_tallies" VALUES('~114df5f05c8f1c33',1,1);
INSERT INTO "card_tallies" VALUES('~a15cbb3e42446fcc/term',1,1);
CREATE TABLE cards (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	deck TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	front TEXT NOT NULL, 
	back TEXT NOT NULL, 
	tags JSON NOT NULL, 
	path TEXT NOT NULL, 
	line INTEGER NOT NULL, 
	family TEXT NOT NULL, 
	aliases JSON NOT NULL, 
	par_seconds INTEGER, 
	prerequisites JSON NOT NULL, 
	links JSON NOT NULL, 
	written_id TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	is_new BOOLEAN NOT NULL, 
	search_text TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (written_id)
);
INSERT INTO "cards" VALUES('c0','basic','Mine','Mine','Front c0','Back 0','["kept"]','/old/decks/mine.md',6,'','[]',NULL,'[]','[]','c0',0,0,'c0
front c0
back 0
kept');
INSERT INTO "cards" VALUES('c1','basic','Mine','Mine','Front c1','Back 1','["kept"]','/old/decks/mine.md',10,'','[]',NULL,'[]','[]','c1',1,0,'c1
front c1
back 1
kept');
INSERT INTO "cards" VALUES('c2','basic','Mine','Mine','Front c2','Back 2','["kept"]','/old/decks/mine.md',14,'','[]',NULL,'[]','[]','c2',2,0,'c2
front c2
back 2
kept');
INSERT INTO "cards" VALUES('c3','basic','Mine','Mine','Front c3','Back 3','["kept"]','/old/decks/mine.md',18,'','[]',NULL,'[]','[]','c3',3,1,'c3
front c3
back 3
kept');
INSERT INTO "cards" VALUES('c4','basic','Mine','Mine','Front c4','Back 4','["kept"]','/old/decks/mine.md',22,'','[]',NULL,'[]','[]','c4',4,1,'c4
front c4
back 4
kept');
INSERT INTO "cards" VALUES('c5','basic','Mine','Mine','Front c5','Back 5','["kept"]','/old/decks/mine.md',26,'','[]',NULL,'[]','[]','c5',5,1,'c5
front c5
back 5
kept');
INSERT INTO "cards" VALUES('c6','basic','Mine','Mine','Front c6','Back 6','["kept"]','/old/decks/mine.md',30,'','[]',NULL,'[]','[]','c6',6,0,'c6
front c6
back 6
kept');
INSERT INTO "cards" VALUES('~114df5f05c8f1c33','basic','Mine','Mine','Why is naïve Bayes called naïve?','It takes the features to be independent, given the class.','["kept"]','/old/decks/mine.md',35,'','[]',NULL,'[]','[]','~af18ae40693236f5',7,0,'~114df5f05c8f1c33
~af18ae40693236f5
why is naïve bayes called naïve?
it takes the features to be independent, given the class.
kept');
INSERT INTO "cards" VALUES('~3f84b44791666c53','cloze','Mine','Mine','$F_1$ is the […] mean of precision and recall.','$F_1$ is the **harmonic** mean of precision and recall.','["kept"]','/old/decks/mine.md',38,'~bfbefe511acf74ca','[]',NULL,'[]','[]','~3f84b44791666c53',8,1,'~3f84b44791666c53
$f_1$ is the […] mean of precision and recall.
$f_1$ is the **harmonic** mean of precision and recall.
kept');
INSERT INTO "cards" VALUES('~880b6ecdd2127dbf','cloze','Mine','Mine','$F_1$ is the harmonic mean of […] and recall.','$F_1$ is the harmonic mean of **precision** and recall.','["kept"]','/old/decks/mine.md',38,'~bfbefe511acf74ca','[]',NULL,'[]','[]','~880b6ecdd2127dbf',9,1,'~880b6ecdd2127dbf
$f_1$ is the harmonic mean of […] and recall.
$f_1$ is the harmonic mean of **precision** and recall.
kept');
INSERT INTO "cards" VALUES('~a15cbb3e42446fcc/term','term','Mine','Mine','A decision tree of depth one.','Stump','["kept"]','/old/decks/mine.md',40,'~a15cbb3e42446fcc','["one-split tree"]',NULL,'[]','[]','~a15cbb3e42446fcc/term',10,1,'~a15cbb3e42446fcc/term
a decision tree of depth one.
stump
kept
one-split tree');
INSERT INTO "cards" VALUES('~a15cbb3e42446fcc/definition','definition','Mine','Mine','Stump','A decision tree of depth one.','["kept"]','/old/decks/mine.md',40,'~a15cbb3e42446fcc','["one-split tree"]',NULL,'[]','[]','~a15cbb3e42446fcc/definition',11,1,'~a15cbb3e42446fcc/definition
stump
a decision tree of depth one.
kept
one-split tree');
CREATE TABLE day_tallies (
	day DATE NOT NULL, 
	answers INTEGER NOT NULL, 
	passes INTEGER NOT NULL, 
	PRIMARY KEY (day)
)
 WITHOUT ROWID

;
INSERT INTO "day_tallies" VALUES('2026-01-01',1,1);
INSERT INTO "day_tallies" VALUES('2026-03-02',1,1);
INSERT INTO "day_tallies" VALUES('2026-03-03',1,1);
INSERT INTO "day_tallies" VALUES('2026-03-09',8,7);
CREATE TABLE drafts (
	name TEXT NOT NULL, 
	content JSON NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "drafts" VALUES('mock','{"id": "210859554127484394d38c51f74b83ce", "minutes": 30, "topic": "kernels", "seed": 2, "elapsed": 18.0, "ending": false, "answered": [{"card": {"id": "term-polynomial-kernel/term", "kind": "term", "deck": "Glossary", "topic": "kernels", "front": "The choice $K(x, z) = (x \\cdot z + c)^d$. For $c > 0$ its features are all products of up to $d$ coordinates.", "back": "Polynomial kernel", "tags": [], "path": "/lib/decks/glossary/kernels.md", "line": 26, "family": "term-polynomial-kernel", "aliases": ["polynomial", "poly", "poly kernel"], "par_seconds": null, "prerequisites": [], "links": []}, "phase": "Warm-up", "seed": null, "givens": {}, "twisted": false, "typed": {"term": "Polynomial kernel"}, "notes": "", "ticks": null, "stages": [[]], "unsent_line": "", "line_notes": [], "seconds": 18.0, "score": 1.0, "grade": 5}], "agenda": [{"card": {"id": "term-mercers-condition/term", "kind": "term", "deck": "Glossary", "topic": "kernels", "front": "The named test of whether a symmetric function is a valid kernel: every Gram matrix it produces must be positive semi-definite.", "back": "Mercer''s condition", "tags": [], "path": "/lib/decks/glossary/kernels.md", "line": 46, "family": "term-mercers-condition", "aliases": ["Mercer''s theorem", "Mercer", "Mercer condition", "Mercer theorem", "Mercer''s criterion", "Mercer criterion"], "par_seconds": null, "prerequisites": [], "links": []}, "phase": "Warm-up", "seed": null, "givens": {}, "twisted": false, "typed": {}, "notes": "", "ticks": null, "stages": [[]], "unsent_line": "", "line_notes": [], "seconds": 0.0, "score": null, "grade": null}]}');
INSERT INTO "drafts" VALUES('lineage','{"config.toml": ["36cebfed39d1e644"], "decks/mine.md": ["cde732e166b1b2ec"]}');
CREATE TABLE events (
	id TEXT NOT NULL, 
	card_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	at INTEGER NOT NULL, 
	day DATE NOT NULL, 
	activity TEXT, 
	grade INTEGER, 
	seconds FLOAT, 
	target TEXT, 
	sitting TEXT, 
	detail JSON, 
	PRIMARY KEY (id)
);
INSERT INTO "events" VALUES('9f135a0bb2304215acb792c63c3ba34b','c0','answer',1772449200000000,'2026-03-02','rate',4,NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES('2a84810a43d64d0795328a23d6dd004a','c0','answer',1772535600000000,'2026-03-03','rate',4,NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES('67459ab73c3845009e4414c47027b6de','c0','answer',1773054000000000,'2026-03-09','rate',4,NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES('868e381d5fec4767a649c7e4ef5e9380','c1','answer',1773054000000000,'2026-03-09','review',1,0.0,NULL,NULL,NULL);
INSERT INTO "events" VALUES('fc6447b67ea3433d85e07f1b0c2aa98e','c1','overrule',1773054000000001,'2026-03-09',NULL,5,NULL,'868e381d5fec4767a649c7e4ef5e9380',NULL,NULL);
INSERT INTO "events" VALUES('2e05da00c2c74892a64b2aa6fee96ad2','c2','answer',1773054000000000,'2026-03-09','review',1,0.0,NULL,NULL,NULL);
INSERT INTO "events" VALUES('0ecc42ca4d494fe18b350448d8d4f53e','c2','undo',1773054000000001,'2026-03-09',NULL,NULL,NULL,'2e05da00c2c74892a64b2aa6fee96ad2',NULL,NULL);
INSERT INTO "events" VALUES('dc01031ffaaa46098defdd433b57e454','c2','answer',1773054000000002,'2026-03-09','review',3,0.0,NULL,NULL,NULL);
INSERT INTO "events" VALUES('47140a6089154c1ea06071c7c90a9ba2','c3','skip',1773054000000000,'2026-03-09','review',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES('594f7aac352843a29581309d4b5096c4','c4','suspend',1773054000000000,'2026-03-09','review',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES('802144124d734f75b687f727392ea85c','c3','suspend',1773054000000001,'2026-03-09',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES('5ff99526e2a24a158e203ecb9bfb48ce','c3','unsuspend',1773054000000002,'2026-03-09',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES('50f09769e71f4e3b84c16829058fbb8d','c5','answer',1773054000000000,'2026-03-09','rate',4,NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES('f44e7f869b8246ff8ecba4f8f3e3e2c2','c5','reset',1773054000000001,'2026-03-09',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES('649cdb5ae9718fe200064752550bf000','c6','answer',1767268800000000,'2026-01-01','import',4,6.5,NULL,NULL,NULL);
INSERT INTO "events" VALUES('649cdb5ae9718fe2102e85490111da87','c6','adopt',1767268800000001,'2026-01-01',NULL,NULL,NULL,NULL,NULL,'{"due": "2026-04-01", "interval": 90, "ease": 230, "passes_running": 2, "lapses": 1}');
INSERT INTO "events" VALUES('3a9b6046fdac452a8d560f14e8a55022','svm-margin','answer',1773054000000000,'2026-03-09','practice',2,0.0,NULL,NULL,'{"hints": 0, "seed": 1, "givens": {"w": [-4, -2.5]}, "parts": [{"id": "norm", "typed": "4.717", "verdict": "right", "mistake": null}, {"id": "width", "typed": "0.211999576001272", "verdict": "mistake", "mistake": "half-width"}]}');
INSERT INTO "events" VALUES('03263d67e82b4de8957df3af963a2d2f','bce-gradient','answer',1773054000000000,'2026-03-09','practice',5,0.0,NULL,NULL,'{"hints": 0, "lines": [{"typed": "p - y", "verdict": "follows"}]}');
INSERT INTO "events" VALUES('50b37a2468d54212ab207ebad40a216f','~a15cbb3e42446fcc/term','answer',1773054000000000,'2026-03-09','drill',5,0.0,NULL,'ba1db368d2f24b36b11f268242c85856','{"hints": 0, "seed": null, "givens": {}, "parts": [{"id": "term", "typed": "Stump", "verdict": "right", "mistake": null}]}');
INSERT INTO "events" VALUES('0ac9b63086c3480ab90a6de053c79299','~114df5f05c8f1c33','answer',1773054000000000,'2026-03-09','rate',5,NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES('c53c650c0cf14c2c8d1ab8c2a1d5747c','term-bernoulli-naive-bayes/term','answer',1773054018000000,'2026-03-09','interview',5,18.0,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": false, "seed": null, "givens": {}, "parts": [{"id": "term", "typed": "Bernoulli naive Bayes", "verdict": "right", "mistake": null}]}');
INSERT INTO "events" VALUES('7848c723c67c405dabf2e45be3d866cf','term-multinomial-naive-bayes/term','answer',1773054036000000,'2026-03-09','interview',5,18.0,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": false, "seed": null, "givens": {}, "parts": [{"id": "term", "typed": "Multinomial naive Bayes", "verdict": "right", "mistake": null}]}');
INSERT INTO "events" VALUES('7753222db6f54b08a65e42336f412743','term-bayes-theorem/term','answer',1773054054000000,'2026-03-09','interview',5,18.0,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": false, "seed": null, "givens": {}, "parts": [{"id": "term", "typed": "Bayes'' theorem", "verdict": "right", "mistake": null}]}');
INSERT INTO "events" VALUES('3d11cd80593b432cbb4b9aa9b0092989','term-posterior/term','answer',1773054072000000,'2026-03-09','interview',5,18.0,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": false, "seed": null, "givens": {}, "parts": [{"id": "term", "typed": "Posterior", "verdict": "right", "mistake": null}]}');
INSERT INTO "events" VALUES('748b2199b70744faae7846fdff6d6d04','iv-why-naive','answer',1773054142200000,'2026-03-09','interview',5,70.2,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": true, "notes": "", "ticks": [0, 1, 2, 3]}');
INSERT INTO "events" VALUES('7555207d7c0740a79427d2d76389e993','iv-duplicated-feature','answer',1773054212400000,'2026-03-09','interview',5,70.2,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": true, "notes": "", "ticks": [0, 1, 2, 3]}');
INSERT INTO "events" VALUES('a4514378863644318914cd27d4373ece','naive-bayes','answer',1773054401400000,'2026-03-09','interview',5,189.0,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": false, "seed": 362074, "givens": {"vocabulary": ["superb", "plot", "dull"], "classes": ["liked", "disliked"], "counts": [[6, 1, 0], [3, 5, 5]], "documents": [6, 4], "alpha": 1, "message_counts": [1, 0, 2]}, "parts": [{"id": "scores", "typed": "(0.0042, 0.0140625)", "verdict": "right", "mistake": null}, {"id": "posterior", "typed": "0.2300", "verdict": "right", "mistake": null}]}');
INSERT INTO "events" VALUES('a65bad65a310454c92d112d40151d129','naive-bayes','answer',1773054495900000,'2026-03-09','interview',5,NULL,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": false, "seed": 362074, "givens": {"vocabulary": ["superb", "plot", "dull"], "classes": ["liked", "disliked"], "counts": [[6, 1, 0], [3, 5, 5]], "documents": [30, 4], "alpha": 1, "message_counts": [1, 0, 2]}, "parts": [{"id": "posterior", "typed": "0.5989", "verdict": "right", "mistake": null}]}');
INSERT INTO "events" VALUES('69051a6c2454476587df3cec02aed920','naive-bayes-is-linear','answer',1773054630900000,'2026-03-09','interview',5,135.0,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": false, "lines": [{"typed": "ln(q/(1-q)) + x1*ln(a1/b1) + x2*ln(a2/b2)"}]}');
INSERT INTO "events" VALUES('ab3a48d0c5b84767b9e1ca99b6a47e74','iv-counterfeit-framing','answer',1773054690300000,'2026-03-09','interview',5,59.4,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": true, "notes": "", "ticks": [0, 1, 2]}');
INSERT INTO "events" VALUES('a462107314a34e0f82bfc37d94942fbc','iv-counterfeit-baseline','answer',1773054749700000,'2026-03-09','interview',5,59.4,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": true, "notes": "", "ticks": [0, 1, 2]}');
INSERT INTO "events" VALUES('383deaf20b154fa49fc039a43071cd04','iv-counterfeit-loss','answer',1773054809100000,'2026-03-09','interview',5,59.4,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": true, "notes": "", "ticks": [0, 1, 2]}');
INSERT INTO "events" VALUES('62c21ac83d804dc8b33daf5c31a5d1bd','iv-counterfeit-metric','answer',1773054868500000,'2026-03-09','interview',5,59.4,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": true, "notes": "", "ticks": [0, 1, 2]}');
INSERT INTO "events" VALUES('1a316eb7bb0c4f0ba279ef3b39d2a2cc','precision-at-base-rate','answer',1773054976500000,'2026-03-09','interview',5,31.5,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": false, "seed": 767230, "givens": {"recall": 0.75, "fpr": 0.1, "base_rate": 0.1, "new_base_rate": 0.02}, "parts": [{"id": "precision", "typed": "0.4545", "verdict": "right", "mistake": null}, {"id": "new_precision", "typed": "0.1327", "verdict": "right", "mistake": null}]}');
INSERT INTO "events" VALUES('9415f0fbc9ea4b55b9f56f0e3f7f68ed','iv-counterfeit-threshold','answer',1773055095300000,'2026-03-09','interview',5,0.0,NULL,'4b47656a3bc7458e8bde75d04ea68cc1','{"score": 1.0, "self_assessed": true, "notes": "", "ticks": [0, 1, 2, 0, 1, 2]}');
INSERT INTO "events" VALUES('d6eef78f5ee9426494ea664b12d5c770','term-polynomial-kernel/term','answer',1773055113300000,'2026-03-09','interview',5,18.0,NULL,'210859554127484394d38c51f74b83ce','{"score": 1.0, "self_assessed": false, "seed": null, "givens": {}, "parts": [{"id": "term", "typed": "Polynomial kernel", "verdict": "right", "mistake": null}]}');
CREATE TABLE sources (
	path TEXT NOT NULL, 
	stamp TEXT NOT NULL, 
	errors JSON NOT NULL, 
	warnings JSON NOT NULL, 
	yields_to JSON NOT NULL, 
	PRIMARY KEY (path)
);
INSERT INTO "sources" VALUES('/old/decks/mine.md','0.1.0 1798230620163811568 1798230620163811568 536','[]','[]','[]');
CREATE TABLE states (
	card_id TEXT NOT NULL, 
	due DATE, 
	interval INTEGER NOT NULL, 
	ease INTEGER NOT NULL, 
	passes_running INTEGER NOT NULL, 
	lapses INTEGER NOT NULL, 
	reviews INTEGER NOT NULL, 
	suspended BOOLEAN NOT NULL, 
	pace FLOAT, 
	started_on DATE, 
	met_due_on DATE, 
	graded_on DATE, 
	repeat_on DATE, 
	skipped_on DATE, 
	missed_at INTEGER, 
	PRIMARY KEY (card_id)
)
 WITHOUT ROWID

;
INSERT INTO "states" VALUES('bce-gradient',NULL,0,250,0,0,1,0,NULL,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('c0','2026-03-24',15,250,3,0,3,0,NULL,'2026-03-02','2026-03-09','2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('c1','2026-03-10',1,260,1,0,1,0,NULL,'2026-03-09',NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('c2','2026-03-10',1,236,1,0,1,0,NULL,'2026-03-09',NULL,'2026-03-09','2026-03-09',NULL,NULL);
INSERT INTO "states" VALUES('c3',NULL,0,250,0,0,0,0,NULL,NULL,NULL,NULL,NULL,'2026-03-09',NULL);
INSERT INTO "states" VALUES('c4',NULL,0,250,0,0,0,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "states" VALUES('c5',NULL,0,250,0,0,1,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "states" VALUES('c6','2026-04-01',90,230,2,1,1,0,6.5,'2026-01-01',NULL,'2026-01-01',NULL,NULL,NULL);
INSERT INTO "states" VALUES('iv-counterfeit-baseline',NULL,0,250,0,0,1,0,59.4,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('iv-counterfeit-framing',NULL,0,250,0,0,1,0,59.4,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('iv-counterfeit-loss',NULL,0,250,0,0,1,0,59.4,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('iv-counterfeit-metric',NULL,0,250,0,0,1,0,59.4,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('iv-counterfeit-threshold',NULL,0,250,0,0,1,0,NULL,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('iv-duplicated-feature',NULL,0,250,0,0,1,0,70.2,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('iv-why-naive',NULL,0,250,0,0,1,0,70.2,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('naive-bayes',NULL,0,250,0,0,2,0,189.0,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('naive-bayes-is-linear',NULL,0,250,0,0,1,0,135.0,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('precision-at-base-rate',NULL,0,250,0,0,1,0,31.5,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('svm-margin',NULL,0,250,0,0,1,0,NULL,NULL,NULL,'2026-03-09',NULL,NULL,1773054000000000);
INSERT INTO "states" VALUES('term-bayes-theorem/term',NULL,0,250,0,0,1,0,18.0,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('term-bernoulli-naive-bayes/term',NULL,0,250,0,0,1,0,18.0,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('term-multinomial-naive-bayes/term',NULL,0,250,0,0,1,0,18.0,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('term-polynomial-kernel/term',NULL,0,250,0,0,1,0,18.0,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('term-posterior/term',NULL,0,250,0,0,1,0,18.0,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('~114df5f05c8f1c33','2026-03-10',1,260,1,0,1,0,NULL,'2026-03-09',NULL,'2026-03-09',NULL,NULL,NULL);
INSERT INTO "states" VALUES('~a15cbb3e42446fcc/term',NULL,0,250,0,0,1,0,NULL,NULL,NULL,'2026-03-09',NULL,NULL,NULL);
CREATE TABLE tallied (
	last_row INTEGER NOT NULL
);
INSERT INTO "tallied" VALUES(20);
CREATE TABLE wordings (
	history_id TEXT NOT NULL, 
	written_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	front TEXT NOT NULL, 
	back TEXT NOT NULL, 
	path TEXT NOT NULL, 
	line INTEGER NOT NULL, 
	left_at INTEGER NOT NULL, 
	PRIMARY KEY (history_id, written_id)
);
INSERT INTO "wordings" VALUES('~114df5f05c8f1c33','~114df5f05c8f1c33','basic','Why is naïve Bayes caled naïve?','It takes the features to be independent, given the class.','/old/decks/mine.md',35,1773054000000000);
CREATE INDEX events_by_day ON events (day);
CREATE INDEX events_by_sitting ON events (sitting) WHERE sitting IS NOT NULL;
CREATE INDEX events_by_card ON events (card_id);
CREATE INDEX events_by_target ON events (target) WHERE target IS NOT NULL;
CREATE INDEX states_missed ON states (missed_at) WHERE missed_at IS NOT NULL;
CREATE INDEX states_by_due ON states (due, interval, suspended, graded_on, skipped_on);
CREATE INDEX states_by_graded_on ON states (graded_on);
CREATE INDEX cards_by_path ON cards (path);
CREATE INDEX cards_by_topic ON cards (topic, id);
CREATE INDEX cards_by_kind ON cards (kind);
CREATE INDEX cards_by_deck ON cards (deck);
CREATE INDEX new_cards ON cards (deck, position) WHERE is_new = 1;
COMMIT;
PRAGMA user_version = 1;
