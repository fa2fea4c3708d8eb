#version 330
// The soft shadow that a few balls cast on the real room, under a broad light overhead.
{% include "room.glsl" %}

const vec3 SHADOW_COLOR = vec3(0.04, 0.03, 0.04);
const float DARKEST = 0.68;
const float SPREAD = {{ spread }};
const float REACH_M = {{ reach }};
const float RIM = {{ rim }};
const float BELOW_GROUND_M = 0.15;  // The ground shields whatever is further down.

uniform mat3 sights;
uniform vec4 balls[{{ most_balls }}];
uniform int ball_count;

in vec2 at;
out vec4 color;

void main() {
    vec3 sight = sights * vec3(at, 1.0);
    float depth = real_depth(at, sight);
    if (depth == 0.0) depth = ground_depth(sight);
    vec3 point = eye + sight * depth;

    float light = 1.0;
    for (int index = 0; index < ball_count; index++) {
        vec3 way = balls[index].xyz - point;
        float radius = balls[index].w;
        float width = RIM * radius + SPREAD * max(way.z, 0.0);
        float cover = 1.0 - smoothstep(0.0, width, length(way.xy));
        float strength = min(RIM * radius / width, 1.0) * smoothstep(0.0, 0.5 * radius, way.z);
        light *= 1.0 - cover * strength * (1.0 - smoothstep(0.0, REACH_M, way.z));
    }
    float reached = depth > 0.0 ? smoothstep(-BELOW_GROUND_M, 0.0, point.z - ground) : 0.0;
    color = vec4(SHADOW_COLOR, 1.0) * DARKEST * (1.0 - light) * reached;
}
