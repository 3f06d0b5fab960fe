shader_type spatial;

#define IS_CLEAR
#define IS_WATER
#include "terrain.gdshaderinc"
