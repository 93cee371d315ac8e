"""For whoever hosts the site: the first admin, and the list of what is and is not in order."""
