#version 330
uniform mat4 to_clip;
{% if bones %}
uniform mat4 bones[{{ bones }}];
{% endif %}

in vec3 position;
in vec3 normal;
in vec3 color;
in float finish;
in float bone;

out vec3 point;
out vec3 facing;
out vec2 on_model;
out float depth;
flat out vec3 paint;
flat out int material;
flat out float part;

void main() {
    mat4 pose = {% if bones %}bones[int(bone)]{% else %}mat4(1.0){% endif %};
    point = (pose * vec4(position, 1.0)).xyz;
    facing = mat3(pose) * normal;
    on_model = position.xy;
    paint = color * color;  // A gamma of 2 here and in the fragment shader.
    material = int(finish);
    part = bone;
    gl_Position = to_clip * vec4(point, 1.0);
    depth = gl_Position.w;
}
