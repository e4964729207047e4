"""The page: a FastAPI app that renders the schema `rankings`. plugins/ mounts it in Airflow."""
