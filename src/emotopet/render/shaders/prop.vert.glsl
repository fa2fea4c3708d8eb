#version 330
// A rigid mesh with a colour at each vertex.

uniform mat4 world_to_clip;
uniform mat4 to_world;

in vec3 in_point;
in vec3 in_normal;
in vec3 in_color;

out vec3 point;
out vec3 normal;
out vec3 albedo;

void main() {
    point = (to_world * vec4(in_point, 1.0)).xyz;
    normal = mat3(to_world) * in_normal;
    albedo = in_color;
    gl_Position = world_to_clip * vec4(point, 1.0);
}
