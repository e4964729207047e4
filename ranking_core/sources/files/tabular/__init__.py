"""From a CSV file, however it was saved, to columns of values. It knows no league."""
