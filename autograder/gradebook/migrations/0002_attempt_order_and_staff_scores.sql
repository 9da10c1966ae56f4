-- Format 2 records what orders a student's submissions, and which answer and score each override was made for.
-- The functions that are not SQLite's own are in functions.py, except for compute_scoring_hash (repository.py).

-- The Canvas column that staff selected for this assignment, as its heading.
ALTER TABLE assignments ADD COLUMN export_column TEXT;

-- NULL for a variant that was released in format 1.
ALTER TABLE variants ADD COLUMN created_at TEXT;

-- Orders submissions that their times do not: Canvas's highest attachment id, or the time in a Moodle zip.
ALTER TABLE submissions ADD COLUMN sequence_number INTEGER;
-- The LMS lists it as a draft, which the student has not submitted.
ALTER TABLE submissions ADD COLUMN is_draft INTEGER NOT NULL DEFAULT 0;

-- In a Canvas file name, the attachment id follows the user id.
UPDATE submissions SET sequence_number = (
    SELECT max(CAST(substr(source, instr(source, '_' || value || '_') + length(value) + 2) AS INTEGER))
    FROM aliases
    WHERE kind = 'canvas' AND aliases.student = submissions.student AND instr(source, '_' || value || '_')
) WHERE lms = 'canvas';

-- A student's own due date in the LMS, such as a Moodle extension.
CREATE TABLE lms_deadlines (
    assignment TEXT NOT NULL REFERENCES assignments,
    student TEXT NOT NULL REFERENCES students,
    due TEXT NOT NULL,
    PRIMARY KEY (assignment, student)
);

-- Identifies the checks and scoring settings that produced the result. Format 1 did not record them separately,
-- so its results are attributed to the current ones. Their fingerprint, which also covers the limits, is unknown.
ALTER TABLE results ADD COLUMN scoring_hash TEXT;
UPDATE results SET
    fingerprint = '',
    scoring_hash = (
        SELECT compute_scoring_hash(name, otter_zip)
        FROM assignments JOIN submissions ON assignment = name WHERE id = results.submission
    ),
    -- Each answer that staff score gains its text, to which their score then belongs.
    result = add_answer_texts(result, (SELECT capture FROM captures WHERE submission = results.submission));

-- `reason` is now private to staff, and students see `comment`. In format 1 they saw an override's reason.
ALTER TABLE adjustments ADD COLUMN comment TEXT NOT NULL DEFAULT '';
UPDATE adjustments SET comment = reason WHERE kind = 'override' AND value IS NOT NULL;

-- The override raised the score, so a higher automatic score replaces it.
ALTER TABLE adjustments ADD COLUMN is_minimum INTEGER NOT NULL DEFAULT 0;
UPDATE adjustments SET is_minimum = 1
WHERE kind = 'override'
    AND CAST(value AS REAL) > (
        SELECT find_automatic_score(result, adjustments.question) FROM results WHERE submission = adjustments.submission
    )
    -- If questions were overridden too, the total that staff saw cannot be recovered, so the override stays exact.
    AND (question IS NOT NULL OR NOT EXISTS (
        SELECT 1 FROM adjustments AS other
        WHERE (other.assignment, other.student) = (adjustments.assignment, adjustments.student)
            AND other.question IS NOT NULL
    ));

-- The question's points when staff scored it. NULL for a total.
ALTER TABLE adjustments ADD COLUMN max_score REAL;
UPDATE adjustments SET max_score = (
    SELECT max(json_extract(spec.value, '$.points'), CAST(adjustments.value AS REAL))
    FROM assignments, json_each(assignments.questions) AS spec
    WHERE assignments.name = adjustments.assignment AND json_extract(spec.value, '$.name') = adjustments.question
) WHERE kind = 'override';

-- Portal sessions that were signed out. Their cookies are refused.
CREATE TABLE ended_sessions (
    id TEXT PRIMARY KEY,
    ended_at TEXT NOT NULL
);
