"""Browsing, rolling and editing tables."""
