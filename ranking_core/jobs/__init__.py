"""The verbs that the DAGs and the command line share."""
