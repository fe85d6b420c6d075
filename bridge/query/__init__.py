"""A query: its goal, its rules, its budget, and what it rests on."""
