"""Typed data: what the GM prepares (`sheets`, `campaign`) and what play makes (`game`, `world`)."""
