"""Friends, profiles, reports, feedback and moderators."""
