// Merged props, and leaves with holes. Discarding costs, so other parts do without.
shader_type spatial;
render_mode cull_disabled;

#define CUTS_OUT
#include "terrain.gdshaderinc"
