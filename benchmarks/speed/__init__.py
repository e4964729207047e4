"""Times every feature through each interface on three sizes of data. docs/speed.md gives the method."""
