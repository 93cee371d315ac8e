from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFilesStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Gives hashed names to the modules that a script imports, too."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # one for each link in the longest chain of imports
