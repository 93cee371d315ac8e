"""Find our rules: a few questions that lead to a family's own set of rules."""
