"""The Airflow side of the service: what its DAGs share, and the plugin."""
