"""Telling the admins that something has gone wrong."""
