"""A map as plain data, which JSON, Protobuf and the .blend share."""
