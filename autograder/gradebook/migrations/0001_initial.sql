-- The gradebook, format 1. Times are ISO 8601 in UTC. Submissions and adjustments are never deleted.

CREATE TABLE blobs (
    hash TEXT PRIMARY KEY,      -- SHA-256 of the content
    content BLOB NOT NULL       -- zlib
);

CREATE TABLE students (
    id TEXT PRIMARY KEY COLLATE NOCASE,
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    active INTEGER NOT NULL     -- 0 once dropped
);

-- The identifiers that an LMS uses for students.
CREATE TABLE aliases (
    kind TEXT NOT NULL,         -- canvas, moodle or login
    value TEXT NOT NULL COLLATE NOCASE,
    student TEXT NOT NULL REFERENCES students,
    PRIMARY KEY (kind, value)
);

CREATE TABLE assignments (
    name TEXT PRIMARY KEY,
    questions TEXT NOT NULL,    -- JSON: the spec of each question, as last released or graded
    versions TEXT NOT NULL,     -- JSON: the library versions that its handouts pin
    otter_zip TEXT REFERENCES blobs,
    published INTEGER NOT NULL DEFAULT 0
);

-- The data as they were released. A student's newest variant is their current one.
CREATE TABLE variants (
    id INTEGER PRIMARY KEY,
    assignment TEXT NOT NULL REFERENCES assignments,
    student TEXT NOT NULL REFERENCES students,
    issue INTEGER NOT NULL,     -- the revision: 0, then 1, 2... for make-ups
    seed INTEGER NOT NULL,
    code TEXT NOT NULL,         -- the variant hash of its files
    files TEXT NOT NULL,        -- JSON: name to blob
    unseen TEXT NOT NULL,       -- the holdout data, as JSON: name to blob
    facts TEXT NOT NULL,        -- JSON
    UNIQUE (assignment, student, issue)
);

-- One submission, with its files as they arrived.
CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    assignment TEXT NOT NULL REFERENCES assignments,
    student TEXT REFERENCES students,   -- NULL until matched
    variant INTEGER REFERENCES variants,
    source TEXT NOT NULL,       -- the name of the file or directory in which it arrived
    lms TEXT NOT NULL,          -- canvas, moodle, blackboard, portal, or empty
    digest TEXT NOT NULL,
    files TEXT NOT NULL,        -- JSON: name to blob
    refusal TEXT,               -- why its files could not be read on import
    unmatched TEXT,             -- why it has no student
    submitted_at TEXT,          -- NULL if unknown
    marked_late INTEGER NOT NULL,
    wants_marks INTEGER NOT NULL DEFAULT 0,     -- the student used one of the course's marked_attempts on it
    received_at TEXT NOT NULL
);
CREATE INDEX submissions_by_student ON submissions (assignment, student);
CREATE INDEX submissions_by_digest ON submissions (assignment, digest);

CREATE TABLE captures (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    capture BLOB NOT NULL       -- the execution record, as zlib-compressed JSON
);

CREATE TABLE results (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    fingerprint TEXT NOT NULL,  -- of the checks and settings that produced it
    status TEXT NOT NULL,
    score REAL,
    result TEXT NOT NULL        -- JSON, as `goodfit try --json` prints it
);

-- The latest row of each kind, for each question, is in force. A NULL value withdraws it.
CREATE TABLE adjustments (
    id INTEGER PRIMARY KEY,
    assignment TEXT NOT NULL REFERENCES assignments,
    student TEXT NOT NULL REFERENCES students,
    kind TEXT NOT NULL,         -- override, extension or excusal
    question TEXT,              -- NULL for the whole assignment
    value TEXT,                 -- an override's score, an extension's time, or yes for an excusal
    submission INTEGER REFERENCES submissions,  -- the submission that staff were looking at
    reason TEXT NOT NULL,
    made_by TEXT NOT NULL,
    made_at TEXT NOT NULL
);
CREATE INDEX adjustments_by_student ON adjustments (assignment, student);

-- Login tokens for the portal.
CREATE TABLE links (
    hash TEXT PRIMARY KEY,      -- SHA-256 of the token
    role TEXT NOT NULL,         -- student or staff
    person TEXT NOT NULL COLLATE NOCASE,
    made_at TEXT NOT NULL
);
