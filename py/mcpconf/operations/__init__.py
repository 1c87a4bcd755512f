"""What is done with an analysed config: repair, redaction and conversion."""
