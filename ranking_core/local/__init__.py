"""Starts and stops embedded Postgres and Airflow."""
