shader_type spatial;

#define IS_CLEAR
#include "terrain.gdshaderinc"
