"""The home page, the pages to read, the health check and the error pages."""
