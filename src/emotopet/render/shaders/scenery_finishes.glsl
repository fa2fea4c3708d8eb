// Patterns that are fixed in the room, so that no surface needs texture coordinates.
{% for finish in finishes %}
const int {{ finish.name }} = {{ finish.value }};
{% endfor %}

const vec2 BOARD_M = vec2(1.3, 0.14);

float chance(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 4096) * uvec2(2654435761u, 2246822519u);
    uint mixed = bits.x ^ bits.y;
    mixed = (mixed ^ (mixed >> 15)) * 3266489917u;
    return float(mixed >> 8) / 16777216.0;
}

float mottle(vec2 at) {
    vec2 cell = floor(at);
    vec2 blend = smoothstep(0.0, 1.0, at - cell);
    return mix(
        mix(chance(cell), chance(cell + vec2(1, 0)), blend.x),
        mix(chance(cell + vec2(0, 1)), chance(cell + vec2(1, 1)), blend.x),
        blend.y
    );
}

vec3 finished(vec3 color, int finish, vec3 at) {
    if (finish == FABRIC) {
        return color * (0.91 + 0.18 * mottle(110.0 * (at.xy + at.z * vec2(0.6, -0.9))));
    }
    if (finish == WOOD || finish == FLOORBOARDS) {
        vec2 along = vec2(at.x, at.y + at.z);
        if (finish == FLOORBOARDS) {
            vec2 board = at.xy / BOARD_M;
            board.x += chance(vec2(0.0, floor(board.y)));
            vec2 to_edge = (0.5 - abs(fract(board) - 0.5)) * BOARD_M;
            float tone = chance(floor(board));
            color *= mix(vec3(0.88, 0.85, 0.81), vec3(1.07, 1.08, 1.1), tone);
            color *= mix(0.62, 1.0, smoothstep(0.0, 0.004, min(to_edge.x, to_edge.y)));
            along.x += 9.0 * tone;
        }
        return color * (0.91 + 0.18 * mottle(along * vec2(3.0, 70.0)));
    }
    return color;
}

// Sunlit trees, out of focus, under a pale sky.
vec3 garden(vec3 at) {
    vec2 view = vec2(at.x + at.y, at.z);
    float leaves = 0.65 * mottle(4.0 * view) + 0.35 * mottle(11.0 * view);
    vec3 trees = mix(vec3(0.16, 0.42, 0.16), vec3(1.05, 1.3, 0.5), leaves);
    return mix(trees, vec3(0.85, 1.3, 2.2), smoothstep(1.35, 1.65, at.z + 0.6 * leaves));
}
