"""What `doctor` finds. It knows the computer only through the answers of a `Machine`."""
