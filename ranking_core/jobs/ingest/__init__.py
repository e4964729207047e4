"""Jobs that bring facts in: scraping, reading saved replies again, and importing files."""
