"""The Python side of preflab. Java starts it, and calls it through its standard streams."""
