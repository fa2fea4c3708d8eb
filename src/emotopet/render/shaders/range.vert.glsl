#version 330
// The room's mesh, of which only the depth is drawn.

uniform mat4 world_to_clip;

in vec3 position;
out float depth;

void main() {
    gl_Position = world_to_clip * vec4(position, 1.0);
    depth = gl_Position.w;
}
