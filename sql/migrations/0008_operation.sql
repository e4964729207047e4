-- depends: 0002_ingest
-- What the service remembers about its own running.

-- A digest of the migrations and vocabulary for which grants and lookup tables were last completed.
alter table ingest.instance add column prepared_for text;

-- One row for each trouble that has been reported and has not yet cleared.
create table ingest.alerts (
    subject text primary key,
    sent_at timestamptz not null default now()
);
