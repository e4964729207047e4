"""Whether the data can be trusted. One list of problems drives retries, `status`, the page and alerts."""
