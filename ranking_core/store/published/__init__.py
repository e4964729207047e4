"""Readers of the schema `rankings`."""
