#version 330
// Bowls, toys and whiskers.
{% include "lighting.glsl" %}

const float GLOSS = 0.25;
const float SHININESS = 40.0;

uniform float opacity;

in vec3 point;
in vec3 normal;
in vec3 albedo;

out vec4 color;

void main() {
    vec3 facing = normalize(normal);
    vec3 halfway = normalize(key_light + normalize(eye - point));
    float glint = GLOSS * pow(max(dot(facing, halfway), 0.0), SHININESS);
    color = unless_hidden(lit(albedo, point, facing, 1.0) + glint, opacity, point);
}
