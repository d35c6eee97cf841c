"""Level and move files as people save them: XSB, SOK, SLC and LURD."""
