"""The schema `results`: what the methods make of the facts."""
