"""The consumer that every socket builds on, and the site-wide notifications."""
