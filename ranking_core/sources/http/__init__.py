"""The one HTTP client, and readers of the JSON and HTML that it fetches."""
