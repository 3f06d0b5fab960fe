"""Big maps: only the chunks near a viewer have meshes, and an overview shows the rest."""
