"""Prints the lexer and the grammar of a PLY program as a `.plyx` file."""
