"""The schema `facts`: what was scraped or imported."""
