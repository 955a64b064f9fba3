"""The commands behind the Lab."""
