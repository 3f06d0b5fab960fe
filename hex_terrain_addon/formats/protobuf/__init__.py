"""Maps as Protobuf."""
