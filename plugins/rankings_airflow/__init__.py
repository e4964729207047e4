"""The Airflow side of the service: what its DAGs share, and its plugin.

Jobs are imported as a task runs, so that parsing a DAG file and loading the plugin stay cheap.
"""

TAG = "power-rankings"
"""On each of the service's DAGs, to tell them from the others in the same Airflow."""
OUTCOME = "outcome"
"""The XCom in which a task says what it did: its `lines`, and the `page` that shows it."""
