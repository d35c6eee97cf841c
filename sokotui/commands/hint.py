"""`sokotui hint`."""
