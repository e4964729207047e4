"""The schema `ingest`: saved replies, watermarks and the pace kept with each server."""
