// The real room behind one tile of the picture.

const float NOISE_PER_M = 0.003;  // Twice a Kinect's deviation, over the range squared.
const float GROUND_BAND_M = 0.025;  // A real floor is neither flat nor perfectly levelled.

uniform sampler2D room_depth;
uniform vec2 tile_share;  // How much of the texture the tile fills.
uniform vec3 eye;
uniform float ground;

float depth_noise(float depth) {
    return NOISE_PER_M * depth * depth;
}

// The depth at which a line of sight meets the level of the ground, or 0 if it never does.
float ground_depth(vec3 sight) {
    return sight.z < 0.0 && eye.z > ground ? (ground - eye.z) / sight.z : 0.0;
}

// The room's depth, or 0 if unknown. What is nearly level with the ground is taken to be the
// ground, so that its noise cannot nibble what stands on it.
float real_depth(vec2 at, vec3 sight) {
    float measured = texture(room_depth, at * tile_share).r;
    float level = ground_depth(sight);
    float height = eye.z + sight.z * measured - ground;
    float band = GROUND_BAND_M + depth_noise(measured) * abs(sight.z);
    return measured > 0.0 && level > 0.0 && abs(height) < band ? level : measured;
}
