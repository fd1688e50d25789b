"""The play screen, for any world and for the levels of Dragon Master."""
