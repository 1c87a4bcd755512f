"""Turns an analysis into words and plain records. Text from the config gets here only through the masks."""
